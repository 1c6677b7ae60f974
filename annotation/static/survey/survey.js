// Adds keys, a slider, and sending that survives a dropped connection. The pages work without it.
"use strict";

const find = (selector) => document.querySelector(selector);
const PATIENCE = 15000;
let sending = false;
let pressedOneAt = -Infinity;

function prepare() {
  for (const aid of document.querySelectorAll(".keys, [type=range]")) aid.hidden = false;
}

function say(form, text) {
  const note = find("#connection") || form.insertBefore(document.createElement("p"), find(".actions"));
  Object.assign(note, { id: "connection", className: "note problem", role: "alert" });
  if (note.textContent !== text) note.textContent = text;
  note.scrollIntoView({ block: "nearest" });
}

// The server ignores a form that it has already stored, so sending again is always safe.
async function deliver(form, body) {
  for (let pause = 1000; ; pause = Math.min(pause * 1.5, 8000)) {
    const limit = new AbortController();
    setTimeout(() => limit.abort(), PATIENCE);
    let cause = "The connection dropped, so this answer is not saved yet. Check your connection.";
    try {
      const response = await fetch(form.action, { method: "POST", body, signal: limit.signal });
      const next = new DOMParser().parseFromString(await response.text(), "text/html");
      if (response.status < 500 && next.querySelector("main + footer")) return next;
      cause = "The study cannot save this answer just now.";
    } catch {}
    say(form, `${cause} Keep this page open: it tries again by itself. Earlier answers are safe.`);
    await new Promise((resume) => {
      setTimeout(resume, pause);
      window.ononline = form.querySelector("button").onclick = resume;
    });
  }
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches("[data-step]")) return;
  event.preventDefault();
  if (sending) return;
  sending = true;
  const body = new URLSearchParams(new FormData(form));
  form.setAttribute("aria-busy", "true");
  for (const field of form.querySelectorAll("input, textarea")) field.disabled = true;
  const next = await deliver(form, body);
  document.title = next.title;
  document.body.replaceWith(next.body);
  history.replaceState(null, "", location.href);
  sending = false;
  pressedOneAt = -Infinity;
  prepare();
  const start = find("[autofocus]") || find("h1");
  start.tabIndex = -1;
  start.focus({ preventScroll: true });
  scrollTo(0, 0);
});

// The keys act only while the focus is in the rating form.
document.addEventListener("keydown", (event) => {
  const form = event.target.closest("form[data-step]");
  if (!form || sending || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Enter" && event.repeat) return event.preventDefault();
  if (event.key === "Enter" && event.target.matches("fieldset, [type=range]")) {
    event.preventDefault();
    return form.querySelector("button").click();
  }
  if (!/^[\dt]$/i.test(event.key)) return;
  const ten = /t/i.test(event.key) || (event.key === "0" && event.timeStamp - pressedOneAt < 800);
  pressedOneAt = event.key === "1" ? event.timeStamp : -Infinity;
  const point = form.querySelector(`.scale [value="${ten ? 10 : event.key}"]`);
  if (point) {
    point.checked = true;
    point.focus();
  } else if (event.target.matches("fieldset")) {
    form.querySelector("[name=rating], [name=words]")?.focus();
  }
});

function keepInStep({ target }) {
  const slider = find("[type=range]");
  const box = find("[name=rating]");
  if (!slider || (target !== slider && target !== box)) return;
  if (target === slider) box.value = slider.value;
  else slider.value = box.value.replace(",", ".");
  slider.classList.toggle("unset", !box.validity.valid);
}

document.addEventListener("input", keepInStep);
// A tap on the middle of an untouched slider changes no value, and so sends no input event.
document.addEventListener("click", keepInStep);
prepare();

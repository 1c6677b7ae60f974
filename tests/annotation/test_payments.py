from decimal import Decimal

import pytest
from django.utils import timezone

from annotation import payments
from annotation.links import add_link
from howalike.errors import InputError
from tests.visitors import make_study


@pytest.fixture
def study(researcher):
    study = make_study(researcher, reward=Decimal("0.90"))
    add_link(study, None, "prolific")
    return study


def finisher(study, name, seconds=600, **fields):
    return study.participants.create(
        link=study.links.last(),
        recruiter="prolific",
        recruiter_id=name,
        seconds=seconds,
        finished_at=timezone.now(),
        **fields,
    )


def test_excluded_and_unpaid_are_separate(study):
    finisher(study, "gold", excluded=True, gold_missed=4)
    finisher(study, "once", attention_asked=2, attention_missed=1)
    twice = finisher(study, "twice", attention_asked=2, attention_missed=2)
    assert payments.approval_list(study) == "gold\nonce\n"
    assert payments.rejection_list(study) == "twice,Missed 2 of 2 attention checks.\n"
    payments.set_payment(study, [twice], "approve", None)
    assert payments.approval_list(study) == "gold\nonce\ntwice\n"


def test_one_missed_check_is_a_ground_only_in_a_short_study(study):
    finisher(study, "once", 200, attention_asked=2, attention_missed=1)
    assert payments.approval_list(study) == ""


def test_speed_is_a_ground_only_three_deviations_below_the_mean(study):
    for number in range(20):
        finisher(study, f"p{number}", 560 + 4 * number)
    finisher(study, "rushed", 30)
    assert payments.rejection_list(study).startswith("rushed,Finished in 30 s")
    assert payments.count_verdicts(study) == (20, 1)


def test_an_id_cannot_name_its_own_bonus(study):
    payments.set_bonus(study, [finisher(study, "a,99"), finisher(study, "=1+1")], 1, None)
    assert payments.bonus_list(study) == '"a,99",1.00\n\'=1+1,1.00\n'


def test_bonuses_and_hourly_pay(study):
    people = [finisher(study, name, seconds) for name, seconds in [("a", 480), ("b", 720)]]
    payments.set_bonus(study, people[:1], 4.25, None)
    assert payments.bonus_list(study) == "a,4.25\n"
    expected = payments.PaySummary(10, 5.4, True, 2, Decimal("6.05"))
    assert payments.pay_summary(study) == expected


@pytest.mark.parametrize("amount", ["-1", "1.234", "nan", "lots", "1e99"])
def test_a_bad_bonus_is_refused(study, amount):
    with pytest.raises(InputError, match="A bonus is"):
        payments.set_bonus(study, [], amount, None)

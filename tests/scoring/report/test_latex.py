from scoring.report.cells import Table
from scoring.report.latex import latex_of


def test_users_text_stays_text_and_intervals_join_their_values():
    columns = ["item", "text1", "mean", "mean_low", "mean_high", "note"]
    row = ["[a_1]", "50% & \\input{x}\n$5", -0.001, -1.5, 1.499, None]
    lines = latex_of("items", Table(columns, [row], 1)).splitlines()
    assert r"Item & Text & Mean \\" in lines
    text = r"50\% \& \textbackslash{}input\{x\} \$5"
    assert rf"{{[}}a\_1] & {text} & 0.00 {{[}}$-$1.50, 1.50] \\" in lines


def test_a_long_table_may_break_across_pages():
    assert r"\begin{longtable}{r}" in latex_of("items", Table(["n"], [[1]] * 40, 40))

"""The report: tables, plots and prose made from an analysis and a comparison of measures."""

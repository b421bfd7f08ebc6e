"""Files for a paper: a workbook, LaTeX tables, vector figures and a methods paragraph."""

"""What reading a word list and a couples file have in common: text, JSON and workbooks, all as sheets of rows."""

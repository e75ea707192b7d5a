"""Meaning beyond the templates: a classifier over example sentences, and the judge that weighs it with the grammar."""

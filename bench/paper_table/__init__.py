"""Simulated players of Couples on paper, for bench/paper_couples.py."""

"""Lowers the rules that apply by themselves: triggers and standing effects."""

"""Turns checked runs into a page. It only draws: it estimates nothing."""

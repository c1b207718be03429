"""Measures one bot against copies of another, on duplicate deals."""

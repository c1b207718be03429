"""The full-screen table: what is drawn, what a tap does, and the Textual app around them."""

"""KingCell solitaire."""

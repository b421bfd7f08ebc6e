"""What each kind of study shows on its page."""

"""What the explorers draw, with NumPy alone. A function that takes a `Pen` serves figures too."""

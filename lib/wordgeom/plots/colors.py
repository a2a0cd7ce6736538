"""One colour for each role. `explore/picture.css` gives each a twin for dark themes."""

# The Okabe-Ito palette, which colour-blind readers can tell apart.
BLUE, ORANGE, GREEN, RED = "#0072B2", "#E69F00", "#009E73", "#D55E00"
SKY, PURPLE = "#56B4E9", "#CC79A7"
INK, GREY, FAINT, PAPER = "#222222", "#6B6B6B", "#E4E4E4", "#FFFFFF"

OURS, PUBLISHED = BLUE, INK  # a published value is a black diamond or a dashed black line
ENTAILS, DOES_NOT_ENTAIL = BLUE, ORANGE
HYPOTHESIS, PARALLEL, PERPENDICULAR = INK, GREEN, RED
SPAN = "#B3D5E8"  # a pale BLUE
EVENTS = (BLUE, ORANGE, GREEN)  # A, B and C
CENTER = PURPLE

from .picture import save as save
from .picture import show as show

from .explorers import GramSchmidtExplorer as GramSchmidtExplorer
from .explorers import NeighborsExplorer as NeighborsExplorer
from .explorers import ProjectionExplorer as ProjectionExplorer
from .explorers import SentenceExplorer as SentenceExplorer
from .explorers import SimulationExplorer as SimulationExplorer
from .explorers import ThresholdExplorer as ThresholdExplorer
from .explorers import VennExplorer as VennExplorer

from .explorers import VennExplorer as VennExplorer
from .gram_schmidt import GramSchmidtExplorer as GramSchmidtExplorer
from .neighbors import NeighborsExplorer as NeighborsExplorer
from .projection import ProjectionExplorer as ProjectionExplorer
from .sentences import SentenceExplorer as SentenceExplorer
from .simulation import SimulationExplorer as SimulationExplorer
from .threshold import ThresholdExplorer as ThresholdExplorer

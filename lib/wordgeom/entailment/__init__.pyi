from .basis import gram_schmidt_steps as gram_schmidt_steps
from .detection import Confusion as Confusion
from .detection import auc as auc
from .detection import roc_curve as roc_curve
from .features import pair_features as pair_features
from .logistic import fit_logistic as fit_logistic

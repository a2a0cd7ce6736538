from .counts import count_words as count_words
from .neighborhood import cosine_by_dims as cosine_by_dims
from .svd import truncated_svd as truncated_svd
from .weighting import entropy_weights as entropy_weights
from .weighting import weigh as weigh

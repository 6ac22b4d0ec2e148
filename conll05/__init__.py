"""Feature-based semantic role labelling."""

import pkgutil

# In a checkout, features/, models/, inference/ and data/ lie beside this folder; the installed copy supplies them.
__path__ = pkgutil.extend_path(__path__, __name__)
__version__ = "1.0.0"

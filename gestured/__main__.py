"""python -m gestured"""

import sys

from gestured.cli.main import main

if __name__ == "__main__":
    sys.exit(main())

import sys

from rerack_cli.main import main

sys.exit(main())

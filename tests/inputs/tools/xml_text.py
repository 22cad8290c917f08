"""Prints the text within XML files, and fails if one is not well formed."""
import sys
from xml.etree import ElementTree

for path in sys.argv[1:]:
    print("".join(ElementTree.parse(path).getroot().itertext()))

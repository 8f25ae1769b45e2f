"""For each JSON line [report, source] on standard input, print how often the validator finds each quote."""

import json
import sys

from commonplace.lib.quote_matching import match_quote, parse_blockquotes


def outcome(citation, source):
    match = match_quote(citation.quote, source, kind="code", ranges=citation.ranges)
    return "exact" if match.matched else "ambiguous" if match.count else "missing"


for line in sys.stdin.buffer:
    report, source = json.loads(line)
    print(json.dumps([outcome(citation, source) for citation in parse_blockquotes(report)]))

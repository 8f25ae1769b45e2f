"""Run the validator's record and quote checks on SET and CHECKOUT, and print how many quotes hold."""

import sys
from pathlib import Path

from commonplace.lib import quote_matching as quotes
from commonplace.lib.agentic_analysis import records

members = {path.name: path.read_text("utf-8") for path in Path(sys.argv[1]).glob("*.md")}
_, faults = records.artifact_record_findings("boundary.md", members)
for check in records.record_reference_errors, records.route_field_errors, records.conclusion_status_errors:
    faults += [fault for text in members.values() for fault in check(text)]

citations = [citation for text in members.values() for citation in quotes.parse_blockquotes(text)]
for citation in citations:
    code = Path(sys.argv[2], quotes.git_citation_path(citation)[0]).read_text("utf-8")
    if error := quotes.match_quote(citation.quote, code, kind="code", ranges=citation.ranges).error:
        faults.append(f"{citation.attribution}: {error}")

if faults:
    sys.exit("\n".join(map(str, faults)))
print(len(citations))

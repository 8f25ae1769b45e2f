"""Run the validator's record, ledger and quote checks on SET and CODE, and print how many quotes hold."""

import sys
from pathlib import Path

from commonplace.lib import quote_matching as quotes
from commonplace.lib.agentic_analysis import ledger, records

members = {path.name: path.read_text("utf-8") for path in Path(sys.argv[1]).glob("*.md")}
_, findings = records.artifact_record_findings("boundary.md", members)
faults = [*findings, *ledger.epistemic_ledger_errors(members["epistemic.md"])]
for check in records.record_reference_errors, records.route_field_errors, records.conclusion_status_errors:
    faults += [fault for text in members.values() for fault in check(text)]

citations = [citation for text in members.values() for citation in quotes.parse_blockquotes(text)]
for citation in citations:
    code = Path(sys.argv[2], citation.source).read_text("utf-8")
    if error := quotes.match_quote(citation.quote, code, kind="code", ranges=citation.ranges).error:
        faults.append(f"{citation.attribution}: {error}")

if faults:
    sys.exit("\n".join(map(str, faults)))
print(len(citations))

"""A scripted stand-in for a language model.

This is not a model: it matches patterns in the prompt. It keeps nothing
between calls, so whatever it seems to learn reached it through the prompt.
"""

import re


class ScriptedModel:
    def complete(self, prompt):
        if prompt.startswith("Write short rules"):
            return self.write_rules(prompt)
        return self.choose_action(prompt)

    def write_rules(self, prompt):
        refusals = re.findall(r"visit ([a-z ]+): refused, no ([a-z ]+)", prompt)
        return "\n".join(
            f"- Pack the {item} before visiting the {place}."
            for place, item in refusals
        )

    def choose_action(self, prompt):
        advice, _, steps = prompt.partition("## Steps so far")
        places = re.search(r"^Places: (.*)$", advice, re.M).group(1).split(", ")
        untried = [place for place in places if f"visit {place}:" not in steps]
        if not untried:
            return "stop"

        place = untried[0]
        items = re.findall(rf"Pack the ([a-z ]+) before visiting the {place}", advice)
        items += re.findall(rf"pack ([a-z ]+): packed; visit {place}: done", advice)
        for item in items:
            if f"pack {item}:" not in steps:
                return f"pack {item}"
        return f"visit {place}"

"""A scripted stand-in for a language model. It only matches patterns."""

import re


class ScriptedModel:
    def complete(self, prompt):
        if prompt.startswith("List the facts"):
            pairs = re.findall(r"The (\w+) is in the (\w+)\.", prompt)
            return "\n".join(f"{thing} | {place}" for thing, place in pairs)
        places = re.findall(r"^Fact: .* \| (.*)$", prompt, re.M)
        return f"In the {', in the '.join(places)}." if places else "I do not know."

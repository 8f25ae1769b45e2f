"""A scripted stand-in for a language model. It only matches patterns."""

PLANS = {
    "Sow": ["Rake the bed", "Plant the {}", "Water the bed"],
    "Prune": ["Sharpen the shears", "Cut back the {}"],
}


class ScriptedModel:
    def complete(self, prompt):
        request, _, context = prompt.partition("\n")
        kind, _, subject = request.partition(": ")
        if kind == "Plan":
            verb, _, crop = subject.partition(" ")
            return "\n".join(step.format(crop) for step in PLANS.get(verb, ["Look around"]))
        if kind == "Do":
            known = context != "Last time: nothing"
            return f"{subject}: done {'from notes' if known else 'by trial and error'}"
        return "; ".join(context.splitlines())

"""The two prompts: one asks for an action, the other for rules."""


def act(chore, memory, steps):
    """The prompt for the next action, with recalled memory as advice."""
    return "\n\n".join([
        "Reply with one action: pack <item>, visit <place> or stop.",
        f"Errand: {chore.text}\nPlaces: {', '.join(chore.places)}",
        section("Rules that may help", [rule.text for rule in memory.rules]),
        section("Similar errands that went well", map(story, memory.examples)),
        section("Steps so far", steps),
    ])


def distil(tasks):
    """The prompt that turns finished errands into rules."""
    return "\n\n".join([
        "Write short rules that would have avoided these failures.",
        "Put each rule on its own line, after a dash.",
        section("Recent errands", map(story, tasks)),
    ])


def section(title, lines):
    return "\n".join([f"## {title}", *lines])


def story(task):
    outcome = "done" if task.succeeded else "failed"
    return f"{task.text} ({outcome}): {'; '.join(task.steps)}"

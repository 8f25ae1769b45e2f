"""Progress for the terminal. Nothing printed here is read back."""


def banner():
    print("Errand, with a scripted stand-in for the model")


def task(finished):
    mark = "done" if finished.succeeded else "failed"
    print(f"\nDay {finished.day}: {finished.text} [{mark}]")
    for step in finished.steps:
        print(f"    {step}")


def summary(tasks, rules):
    done = sum(each.succeeded for each in tasks)
    print(f"\n{done} of {len(tasks)} errands done. Rules, with their scores:")
    for rule in rules:
        print(f"  {rule.score:3}  {rule.text}")

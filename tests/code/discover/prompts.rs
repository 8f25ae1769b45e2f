use loci_code::discover::Reach;

use super::support::find;

#[test]
fn a_path_leads_from_the_read_to_the_call() {
    let found = find(&[(
        "cook.py",
        r#"
from openai import OpenAI

def recipes():
    return open("recipes.md").read()

def ask(prompt):
    return OpenAI().chat.completions.create(messages=[{"role": "user", "content": prompt}])

def plan():
    known = recipes()
    prompt = f"Cook one of: {known}"
    return ask(prompt)
"#,
    )]);
    let recipes = found.store("recipes.md");
    let steps: Vec<&str> = recipes.path_to_model.iter().map(|step| step.what.as_str()).collect();
    assert_eq!(recipes.reaches_model, Reach::May);
    assert_eq!(
        steps,
        ["reads recipes.md", "returned to plan", "put into text", "passed to ask", "sent to a model by create"]
    );
    assert_eq!(
        found.lines(&recipes.path_to_model)[1..4],
        ["known = recipes()", r#"prompt = f"Cook one of: {known}""#, "return ask(prompt)"]
    );
}

#[test]
fn a_shared_helper_a_count_and_a_print_lead_nowhere() {
    let found = find(&[(
        "cook.py",
        r#"
import litellm

def tidy(text):
    return text.strip()

def plan():
    print(tidy(open("bills.md").read()))
    guests = len(open("guests.md").read())
    litellm.completion(messages=f"{guests} {tidy(open('recipes.md').read())}")
"#,
    )]);
    let reach = ["bills.md", "guests.md", "recipes.md"].map(|name| found.store(name).reaches_model);
    assert_eq!(reach, [Reach::Unknown, Reach::Unknown, Reach::May]);
}

#[test]
fn a_tool_s_result_is_for_a_model() {
    let python = "@server.tool()\ndef recall():\n    return open('recipes.md').read()\n";
    let script = "import fs from 'fs';\nserver.registerTool('guests', {}, async () => ({ content: fs.readFileSync('guests.md') }));\n";
    let found = find(&[("server.py", python), ("server.ts", script)]);
    for name in ["recipes.md", "guests.md"] {
        assert_eq!(found.store(name).path_to_model.last().unwrap().what, "returned to a model as a tool's result");
    }
}

#[test]
fn rows_that_go_scans_reach_a_model_in_another_service() {
    let go = r#"
package api

import ("database/sql"; "net/http"; "strings")

func Digest(db *sql.DB, worker string) {
	var text string
	db.QueryRow("SELECT text FROM meals").Scan(&text)
	http.Post(worker+"/digest", "text/plain", strings.NewReader(text))
}
"#;
    let python = "import ollama\n@app.post('/digest')\ndef digest(body):\n    return ollama.chat(messages=body)\n";
    let found = find(&[("api/api.go", go), ("worker.py", python)]);
    assert_eq!(found.lines(&found.store("meals").path_to_model).last(), Some(&"return ollama.chat(messages=body)"));
}

#[test]
fn an_object_in_a_text_and_a_client_behind_an_interface() {
    let python = r#"
import litellm

class Diary:
    def __init__(self):
        self.days = []
    def add(self, day):
        self.days.append(day)
    def __str__(self):
        return ",".join(self.days)

def plan(diary: Diary):
    litellm.completion(f"So far: {diary}")
"#;
    let script = r#"
import fs from "fs";
interface Model { generateText(options: object): string }
export const plan = (model: Model) => model.generateText({ prompt: fs.readFileSync("menu.md") });
"#;
    let found = find(&[("diary.py", python), ("plan.ts", script)]);
    assert_eq!(["Diary.days", "menu.md"].map(|name| found.store(name).reaches_model), [Reach::May; 2]);
}

/// Each row: an import, and a call that hands `x` to a model.
#[test]
fn model_libraries() {
    let rows = [
        ("import anthropic", "anthropic.Anthropic().messages.create(messages=x)"),
        ("from mistralai import Mistral", "Mistral().chat.complete_async(messages=x)"),
        ("from google import genai", "genai.Client().models.generate_content(contents=x)"),
        ("from google import genai", "genai.Client().chats.create().send_message(x)"),
        ("import cohere", "cohere.ClientV2().chat_stream(messages=x)"),
        ("from langchain_openai import ChatOpenAI", "ChatOpenAI().invoke(x)"),
        ("from llama_index.llms.openai import OpenAI", "OpenAI().stream_chat(x)"),
        ("from transformers import pipeline", "pipeline('text-generation')(x)"),
        ("from claude_agent_sdk import query", "query(prompt=x)"),
        ("from agents import Runner", "Runner.run(cook, x)"),
        ("from pydantic_ai import Agent", "Agent('m').run_sync(x)"),
        ("import dspy", "dspy.Predict('q -> a')(q=x)"),
    ];
    for (import, call) in rows {
        let text = format!("{import}\ndef plan():\n    x = open('recipes.md').read()\n    {call}\n");
        assert_eq!(find(&[("cook.py", &text)]).store("recipes.md").reaches_model, Reach::May, "{call}");
    }
}

#[test]
fn tools_are_known_by_their_shape_and_named_by_their_key() {
    let script = r#"
import fs from "fs";
export const tools = {
  show_menu: tool({ async execute() { return fs.readFileSync("menu.md"); } }),
  guests: { name: "list_guests", description: "", parameters: {}, callback: () => fs.readFileSync("guests.md") },
  bills: { description: "A command for people", handler: () => fs.readFileSync("bills.md") },
};
export const answer = () => ({ content: [{ type: "text", text: fs.readFileSync("wines.md") }] });
"#;
    let python = "def recall():\n    return open('recipes.md').read()\n\nAgent(tools=[recall])\n";
    let found = find(&[("tools.ts", script), ("cook.py", python)]);
    for name in ["menu.md", "guests.md", "wines.md", "recipes.md"] {
        assert_eq!(found.store(name).reaches_model, Reach::May, "{name}");
    }
    assert_eq!(found.store("bills.md").reaches_model, Reach::Unknown);
    assert_eq!(found.summary("menu.md"), "files; writes:; reads: tool show_menu");
    assert_eq!(found.summary("guests.md"), "files; writes:; reads: tool list_guests");
}

#[test]
fn go_hands_rows_to_a_callback_and_errors_hold_none() {
    let go = r#"
package cook

import "os"

func eachDish(visit func(string)) {
	data, _ := os.ReadFile("dishes.txt")
	visit(string(data))
}

func menu() string {
	var all string
	eachDish(func(dish string) { all += dish })
	return all
}

func Hook(reply *Reply) {
	reply.Output.AdditionalContext = menu()
	_, err := os.ReadFile("bills.txt")
	wines, _ := os.ReadFile("wines.txt")
	send(Message{Role: "user", Content: err.Error() + string(wines)})
}
"#;
    let found = find(&[("cook/cook.go", go)]);
    let reach = ["dishes.txt", "wines.txt", "bills.txt"].map(|name| found.store(name).reaches_model);
    assert_eq!(reach, [Reach::May, Reach::May, Reach::Unknown]);
}

#[test]
fn a_function_that_a_pool_runs_gets_the_arguments_after_it() {
    for (call, reach) in [
        ("pool.submit(ask, 1, known)", Reach::May),
        ("asyncio.to_thread(ask, 1, prompt=known)", Reach::May),
        ("loop.run_in_executor(None, ask, 1, known)", Reach::May),
        ("pool.submit(ask, known, 1)", Reach::Unknown),
    ] {
        let source = format!(
            "import asyncio, litellm\ndef ask(number, prompt):\n    return litellm.completion(messages=prompt)\n\
             def plan(pool, loop):\n    known = open('recipes.md').read()\n    {call}\n"
        );
        assert_eq!(find(&[("cook.py", &source)]).store("recipes.md").reaches_model, reach, "{call}");
    }
}

#[test]
fn what_a_component_keeps_as_its_state_may_reach_a_model() {
    let found = find(&[(
        "Chat.tsx",
        r#"
import OpenAI from "openai";
import { useEffect, useState } from "react";

export function Chat() {
  const [turns, setTurns] = useState<Turn[]>([]);
  const [tips, setTips] = useState([]);
  const [shade, setShade] = useState("");
  useEffect(() => {
    setTurns(JSON.parse(localStorage.getItem("turns")));
    setTips((earlier) => [...earlier, localStorage.getItem("tips")]);
    setShade(localStorage.getItem("shade"));
  }, []);
  const send = () => new OpenAI().chat.completions.create({ messages: [...turns, ...tips] });
  return <button className={shade} onClick={send} />;
}
"#,
    )]);
    let reach = ["turns", "tips", "shade"].map(|name| found.store(name).reaches_model);
    assert_eq!(reach, [Reach::May, Reach::May, Reach::Unknown]);
}

#[test]
fn a_class_that_a_decorator_registers_is_followed() {
    let found = find(&[(
        "cook.py",
        r#"
import openai

class Shelves:
    kinds = {}

    @classmethod
    def register(cls, name):
        def keep(kind):
            cls.kinds[name] = kind
            return kind
        return keep

@Shelves.register("cellar")
class Cellar:
    def read(self):
        return open("wines.txt").read()

class Office:
    def read(self):
        return open("bills.txt").read()

def ask(name):
    return openai.chat.completions.create(messages=[Shelves.kinds[name]().read()])
"#,
    )]);
    assert_eq!(["wines.txt", "bills.txt"].map(|name| found.store(name).reaches_model), [Reach::May, Reach::Unknown]);
}

#[test]
fn each_cursor_of_a_function_gives_the_rows_of_its_own_query() {
    let found = find(&[(
        "cook.py",
        r#"
import openai

def ask(db):
    with db.cursor() as cursor:
        cursor.execute("SELECT text FROM notes")
        notes = cursor.fetchall()
    with db.cursor() as cursor:
        cursor.execute("SELECT sum FROM bills")
        print(cursor.fetchall())
    return openai.chat.completions.create(messages=notes)
"#,
    )]);
    assert_eq!(["notes", "bills"].map(|name| found.store(name).reaches_model), [Reach::May, Reach::Unknown]);
}

#[test]
fn what_a_framework_s_agent_is_given_is_for_a_model() {
    let python = r#"
from agno.agent import Agent
from agno.knowledge import Knowledge
from shelves import Shelf

def hire():
    Shelf(knowledge=Knowledge(name="bills"), instructions=open("assembly.md").read())
    return Agent(name=open("badge.md").read(), knowledge=Knowledge(name="dishes"), instructions=open("rules.md").read())
"#;
    let script = "import fs from 'fs';\nimport { Agent } from '@openai/agents';\nnew Agent({ instructions: fs.readFileSync('guests.md') });\n";
    let found = find(&[("cook.py", python), ("host.ts", script)]);
    let end = |name| found.store(name).path_to_model.last().map(|step| step.what.as_str());
    assert_eq!(found.summary("dishes"), "vector; writes:; reads: hire");
    assert_eq!(end("dishes"), Some("given to an agent as knowledge"));
    assert_eq!(["rules.md", "guests.md"].map(end), [Some("given to an agent as instructions"); 2]);
    assert_eq!(["badge.md", "assembly.md"].map(end), [None; 2]);
    assert!(!found.names().contains(&"bills"));
}

#[test]
fn a_way_ends_in_the_product_rather_than_in_a_benchmark() {
    let server = "@server.tool()\ndef recall():\n    return open('recipes.md').read()\n";
    let bench = "import litellm\nfrom server import recall\nlitellm.completion(messages=recall())\n";
    let end = |server: &str| {
        let found = find(&[("server.py", server), ("evals/judge.py", bench)]);
        found.store("recipes.md").path_to_model.last().unwrap().path.clone()
    };
    assert_eq!(end(server), "server.py");
    assert_eq!(end(&server.replace("@server.tool()\n", "")), "evals/judge.py");
}

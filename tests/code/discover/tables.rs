use super::support::find;

#[test]
fn sql_names_tables_and_columns() {
    let found = find(&[
        (
            "db/001.sql",
            "-- dishes\nCREATE TABLE IF NOT EXISTS dishes (\n  id INTEGER PRIMARY KEY,\n  name TEXT,\n  rating NUMERIC(2, 1),\n  UNIQUE (name)\n);\nALTER TABLE dishes ADD COLUMN note TEXT;",
        ),
        (
            "db.py",
            r#"
import sqlite3

BEST = "SELECT name FROM dishes ORDER BY rating DESC"
ADVICE = "Select one from dishes_on_offer, then update the guest."

def add(db, name):
    db.execute("INSERT OR REPLACE INTO dishes (name) VALUES (?)", (name,))

def rate(db, name, rating):
    db.execute("update dishes set rating = ? where name = ?", (rating, name))

def best(db):
    return db.execute(BEST).fetchall()

def served(db):
    return db.execute("""
        WITH late AS (SELECT * FROM meals WHERE EXTRACT(HOUR FROM at) > 20)
        SELECT * FROM late JOIN dishes ON dishes.id = late.dish
    """).fetchall()

def size(db):
    return db.execute("SELECT COUNT(*) FROM dishes").fetchone()

def wipe(db, table):
    db.execute(f"DELETE FROM {table}")

def close(db):
    wipe(db, "meals")

def reset(db):
    wipe(db, "dishes")
"#,
        ),
    ]);
    assert_eq!(found.names(), ["dishes", "meals"]);
    assert_eq!(
        found.summary("dishes"),
        "sqlite; writes: add[name] rate[rating] reset; reads: best[name,rating] served"
    );
    assert_eq!(found.summary("meals"), "sqlite; writes: close; reads: served");
    let dishes = found.store("dishes");
    let columns: Vec<_> = dishes.columns.iter().map(|column| (column.name.as_str(), column.definition.line)).collect();
    assert_eq!(columns, [("id", 3), ("name", 4), ("rating", 5), ("note", 8)]);
    assert!(found.line("db.py", dishes.reads[1].line).starts_with("SELECT * FROM late JOIN dishes"));
}

#[test]
fn messages_and_prompts_are_no_queries() {
    let found = find(&[(
        "db.py",
        r#"
import logging, sqlite3

def add(db, name):
    db.execute("Insert into dishes (name) values (?)", (name,))

def complain():
    logging.info("DELETE FROM dishes failed")
    print("delete from dishes failed")

def ask(model):
    return model("Select one from dishes below") + model("select one from dishes, please.")
"#,
    )]);
    let dishes = found.store("dishes");
    assert_eq!((dishes.writes.len(), dishes.reads.len()), (1, 0));
}

#[test]
fn a_prepared_statement_runs_where_it_is_used() {
    let found = find(&[(
        "db.ts",
        r#"
import Database from "better-sqlite3";
export class Guests {
  private insert;
  private statements;
  constructor(db: Database) {
    this.insert = db.prepare("INSERT INTO guests (name) VALUES (?)");
    this.statements = { all: db.prepare("SELECT * FROM guests"), clear: db.prepare("DELETE FROM guests") };
  }
  add(name: string) { this.insert.run(name); }
  list() { return this.statements.all.all(); }
  clear() { this.statements.clear.run(); }
}
"#,
    )]);
    assert_eq!(found.summary("guests"), "sqlite; writes: Guests.add[name] Guests.clear; reads: Guests.list");
}

#[test]
fn prisma_options_name_columns_and_relations() {
    let schema = r#"
datasource db {
  provider = "postgresql"
}
model Dish {
  id    Int @id
  name  String
  story String?
  steps Step[]
}
model Step {
  text String
  dish Dish @relation(fields: [dishId], references: [id], onDelete: Cascade)
  dishId Int
}
"#;
    let code = r#"
import { db } from "./client";
const brief = { name: true, steps: { select: { text: true } } };
export const menu = () => db.dish.findMany({ select: brief, where: { OR: [{ story: null }] } });
export const tell = (id, story) => db.dish.update({ where: { id }, data: { story } });
export const teach = (texts) => db.step.createMany({ data: texts.map((text) => ({ text })) });
export const drop = (id) => db.dish.delete({ where: { id } });
"#;
    let found = find(&[("prisma/schema.prisma", schema), ("dishes.ts", code)]);
    assert_eq!(found.summary("Dish"), "rdbms; writes: tell[story] drop; reads: menu[name,story]");
    assert_eq!(found.summary("Step"), "rdbms; writes: teach[text] drop; reads: menu[text]");
}

#[test]
fn sqlalchemy_and_django() {
    let alchemy = r#"
from sqlalchemy import Column, String, select
from sqlalchemy.orm import declarative_base

class Dish(declarative_base()):
    __tablename__ = "dishes"
    name = Column(String)
    story = Column(String)

def add(session, name):
    session.add(Dish(name=name))

def tell(dish: Dish, story):
    dish.story = story

def names(session):
    return session.scalars(select(Dish.name)).all()

def everything(session):
    return session.query(Dish).filter(Dish.name != "").all()

def clear(session):
    session.query(Dish).delete()
"#;
    let django = r#"
from django.db import models

class Guest(models.Model):
    name = models.TextField()

def invite(name):
    Guest.objects.create(name=name)

def guests():
    return Guest.objects.filter(name="").order_by("name")
"#;
    let found = find(&[("dishes.py", alchemy), ("guests.py", django)]);
    assert_eq!(found.summary("dishes"), "rdbms; writes: add[name] tell[story] clear; reads: names[name] everything");
    assert_eq!(found.summary("Guest"), "rdbms; writes: invite[name]; reads: guests");
}

#[test]
fn drizzle_and_mongoose() {
    let schema = r#"
import { pgTable, text } from "drizzle-orm/pg-core";
export const dishes = pgTable("dishes", { name: text("name"), story: text("story") });
"#;
    let code = r#"
import mongoose from "mongoose";
import { dishes } from "./schema";
const Guest = mongoose.model("Guest", new mongoose.Schema({ name: String }));
export const add = (db, name) => db.insert(dishes).values({ name });
export const list = (db) => db.select().from(dishes);
export const first = (db) => db.query.dishes.findFirst();
export const invite = (name) => new Guest({ name }).save();
export const guests = () => Guest.find({});
"#;
    let found = find(&[("schema.ts", schema), ("code.ts", code)]);
    assert_eq!(found.summary("dishes"), "rdbms; writes: add[name]; reads: list first");
    assert_eq!(found.summary("Guest"), "document; writes: invite; reads: guests");
}

#[test]
fn database_sql_and_gorm() {
    let found = find(&[(
        "store/store.go",
        r#"
package store

import ("context"; "database/sql"; "gorm.io/gorm")

type Guest struct{ Name string }

func Serve(ctx context.Context, db *sql.DB, dish string) {
	db.ExecContext(ctx, `INSERT INTO meals (dish) VALUES ($1)`, dish)
}

func Invite(db *gorm.DB, name string) { db.Create(&Guest{Name: name}) }

func Guests(db *gorm.DB) []Guest {
	var guests []Guest
	db.Where("name <> ?", "").Find(&guests)
	return guests
}
"#,
    )]);
    assert_eq!(found.summary("meals"), "rdbms; writes: Serve[dish]; reads:");
    assert_eq!(found.summary("Guest"), "rdbms; writes: Invite; reads: Guests");
}

#[test]
fn cypher_names_labels() {
    let found = find(&[(
        "graph.py",
        r#"
def like(session, guest, dish):
    session.run("MATCH (g:Guest {name: $g}) MERGE (d:Dish {name: $d}) MERGE (g)-[:LIKES]->(d)", g=guest, d=dish)

def liked(session):
    return session.run("MATCH (:Guest)-[:LIKES]->(d:Dish) RETURN d")
"#,
    )]);
    assert_eq!(found.summary("Dish"), "graph; writes: like; reads: liked");
    assert_eq!(found.summary("LIKES"), "graph; writes: like; reads: liked");
    assert_eq!(found.summary("Guest"), "graph; writes:; reads: liked");
}

#[test]
fn a_query_that_sqlc_names_runs_where_its_method_is_called() {
    let queries = "-- name: AddDish :exec\nINSERT INTO dishes (name) VALUES ($1);\n\n-- name: ListDishes :many\nSELECT * FROM dishes;";
    let code = "package app\nfunc Cook(q *Queries) { q.AddDish(nil) }\nfunc Menu(q *Queries) any { return q.ListDishes(nil) }\n";
    let found = find(&[("db/query.sql", queries), ("app/app.go", code)]);
    assert_eq!(found.summary("dishes"), "rdbms; writes: Cook[name]; reads: Menu");
}

#[test]
fn a_call_of_a_stored_function_touches_what_its_body_does() {
    let schema = r#"
create or replace function public.match_dishes(wanted vector(3)) returns table (name text) language plpgsql as $$
begin
  update visits set seen = now();
  return query select d.name from dishes d order by d.taste <=> wanted;
end;
$$;
"#;
    let found =
        find(&[("schema.sql", schema), ("cook.ts", "export const near = (db) => db.rpc('match_dishes', {});\n")]);
    assert_eq!(found.summary("dishes"), "rdbms; writes:; reads: near");
    assert_eq!(found.summary("visits"), "rdbms; writes: near[seen]; reads:");
}

#[test]
fn a_table_is_followed_into_the_variables_that_may_be_it() {
    let code = r#"
import { pgTable } from "drizzle-orm/pg-core";
const dishes = pgTable("dishes", {});
const wines = pgTable("wines", {});
const tables = { dish: dishes, wine: wines };
export const add = (db, kind) => db.insert(tables[kind]).values({});
export function list(db, isDrink) {
  const table = isDrink ? wines : dishes;
  return db.select().from(table);
}
export const pour = (db) => db.delete(wines);
"#;
    let found = find(&[("db.ts", code)]);
    assert_eq!(found.summary("dishes"), "rdbms; writes: add; reads: list");
    assert_eq!(found.summary("wines"), "rdbms; writes: add pour; reads: list");
}

#[test]
fn neither_a_column_nor_a_keyword_is_a_store() {
    let code = r#"
from sqlalchemy import Column
class Dish(Base):
    __tablename__ = "dishes"
    notes = Column()
    def note(self, text):
        self.notes.append(text)
    def show(self, db):
        db.execute("SELECT name FROM AND name = 1")
        return self.notes
Dish().note("")
"#;
    assert_eq!(find(&[("db.py", code)]).names(), ["dishes"]);
}

#[test]
fn statements_that_a_method_prepares_run_where_they_are_used() {
    let script = r#"
import Database from "better-sqlite3";
export class Guests {
  private statements;
  private late;
  private rows;
  constructor(private db: Database) { this.statements = this.compile(); }
  private compile() { return { all: this.db.prepare("SELECT * FROM guests") }; }
  list() { return this.statements.all.all(); }
  clear() { this.late ??= this.db.prepare("DELETE FROM guests"); this.late.run(); }
  refresh() { this.rows = this.db.prepare("SELECT * FROM guests").all(); }
  first() { return this.rows.at(0); }
}
"#;
    let summary = find(&[("db.ts", script)]).summary("guests");
    assert_eq!(summary, "sqlite; writes: Guests.clear; reads: Guests.list Guests.refresh");

    let go = r#"
package inn

import "database/sql"

type Inn struct{ evict *sql.Stmt }

func (inn *Inn) Open(db *sql.DB) (err error) {
	inn.evict, err = db.Prepare("DELETE FROM guests")
	return err
}

func (inn *Inn) Evict() { inn.evict.Exec() }

func (inn *Inn) Shut() {
	if inn.evict != nil {
		inn.evict.Close()
	}
	inn.evict = nil
}
"#;
    assert_eq!(find(&[("inn/inn.go", go)]).summary("guests"), "rdbms; writes: Inn.Evict; reads:");
}

#[test]
fn a_statement_that_is_replaced_or_handed_on_runs_where_it_is_made() {
    let script = r#"
import Database from "better-sqlite3";
export class Inn {
  clear(db: Database) { this.next = db.prepare("DELETE FROM guests"); this.next.run(); }
  list(db: Database) { this.next = db.prepare("SELECT * FROM bills"); return this.next.all(); }
  async close(db: Database) { this.result = await db.batch([db.prepare("DELETE FROM rooms")]); }
  report() { return this.result.at(0); }
}
"#;
    let found = find(&[("db.ts", script)]);
    assert_eq!(found.summary("guests"), "sqlite; writes: Inn.clear; reads:");
    assert_eq!(found.summary("bills"), "sqlite; writes:; reads: Inn.list");
    assert_eq!(found.summary("rooms"), "sqlite; writes: Inn.close; reads:");
}

use super::support::find;

/// Each row: an import, the expression that makes the object, a write, a read, the store's name, and its substrate.
#[test]
fn python_libraries() {
    #[rustfmt::skip]
    let rows = [
        ("import chromadb", "chromadb.PersistentClient('p').get_or_create_collection('dishes')", "add(ids=[x])", "query(query_texts=[x])", "dishes", "vector"),
        ("from langchain_chroma import Chroma", "Chroma(collection_name='dishes')", "add_texts([x])", "similarity_search(x)", "dishes", "vector"),
        ("import faiss", "faiss.IndexFlatIP(8)", "add(x)", "search(x, 3)", "Box.db", "vector"),
        ("from qdrant_client import QdrantClient", "QdrantClient('u')", "upsert('dishes', x)", "query_points(collection_name='dishes')", "dishes", "vector"),
        ("import lancedb", "lancedb.connect('p').open_table('dishes')", "add(x)", "search(x).to_list()", "dishes", "vector"),
        ("from pymilvus import MilvusClient", "MilvusClient('u')", "insert('dishes', x)", "search('dishes', x)", "dishes", "vector"),
        ("from pinecone import Pinecone", "Pinecone().Index('dishes')", "upsert(x)", "query(vector=x)", "dishes", "vector"),
        ("import weaviate", "weaviate.connect_to_local().collections.get('Dish')", "data.insert(x)", "query.near_text(x)", "Dish", "vector"),
        ("import networkx as nx", "nx.DiGraph()", "add_edge(x, x)", "neighbors(x)", "Box.db", "graph"),
        ("import redis", "redis.Redis()", "rpush(f'meals:{x}', x)", "lrange('meals:' + x, 0, 9)", "meals:*", "kv"),
        ("import pymongo", "pymongo.MongoClient()['pantry']['dishes']", "insert_one(x)", "find(x)", "dishes", "document"),
        ("import pymongo", "pymongo.MongoClient().pantry", "dishes.insert_one(x)", "dishes.find(x)", "dishes", "document"),
        ("from elasticsearch import Elasticsearch", "Elasticsearch()", "index(index='dishes')", "search(index='dishes')", "dishes", "document"),
        ("from supabase import create_client", "create_client('u', 'k')", "table('dishes').insert(x)", "table('dishes').select('*')", "dishes", "rdbms"),
        ("from mem0 import Memory", "Memory()", "add(x)", "search(x)", "Box.db", "service"),
        ("from langchain_chroma import Chroma", "Chroma('dishes')", "add_documents(x)", "as_retriever().ainvoke(x)", "dishes", "vector"),
        ("from langgraph.store.memory import InMemoryStore", "InMemoryStore()", "put(x, x, x)", "search(x)", "Box.db", "kv"),
        ("from llama_index.core import VectorStoreIndex", "VectorStoreIndex([])", "insert(x)", "as_retriever().retrieve(x)", "Box.db", "vector"),
        ("import hnswlib", "hnswlib.Index('l2', 8)", "add_items(x)", "knn_query(x)", "Box.db", "vector"),
        ("from usearch.index import Index", "Index(ndim=8)", "add(1, x)", "search(x)", "Box.db", "vector"),
        ("import weaviate", "weaviate.Client('u')", "batch.add_data_object(x, class_name='Dish')", "query.get('Dish').with_near_text(x).do()", "Dish", "vector"),
        ("import igraph", "igraph.Graph()", "add_vertices(x)", "neighbors(x)", "Box.db", "graph"),
        ("from tinydb import TinyDB", "TinyDB('p.json').table('dishes')", "insert(x)", "search(x)", "dishes", "document"),
        ("import shelve", "shelve.open('dishes')", "update(x)", "get(x)", "dishes", "kv"),
        ("import diskcache", "diskcache.Cache('dishes')", "set(x, x)", "get(x)", "dishes", "kv"),
        ("import lmdb", "lmdb.open('p')", "begin(write=True).put(x, x)", "begin().get(x)", "Box.db", "kv"),
        ("from zep_cloud.client import Zep", "Zep()", "thread.add_messages(x)", "graph.search(query=x)", "Box.db", "service"),
        ("from agno.knowledge import Knowledge", "Knowledge(name='dishes')", "insert(text_content=x)", "search(x)", "dishes", "vector"),
        ("import boto3", "boto3.client('s3')", "put_object(Key=f'dishes/{x}')", "get_object(Key=f'dishes/{x}')", "dishes/*", "kv"),
        ("from rdflib import Graph", "Graph()", "add(x)", "triples(x)", "Box.db", "graph"),
        ("from graphiti_core import Graphiti", "Graphiti('u')", "add_episode(x)", "search(x)", "Box.db", "graph"),
    ];
    for (import, made, write, read, name, substrate) in rows {
        let text = format!(
            "{import}\nclass Box:\n    def __init__(self):\n        self.db = {made}\n    def keep(self, x):\n        self.db.{write}\n    def recall(self, x):\n        return self.db.{read}\n"
        );
        let found = find(&[("box.py", &text)]);
        assert_eq!(found.names(), [name], "{made}");
        assert_eq!(found.summary(name), format!("{substrate}; writes: Box.keep; reads: Box.recall"), "{made}");
    }
}

/// Each row: a first line, a write, a read, and the store's name.
#[test]
fn script_libraries_and_the_storage_of_browsers_and_editors() {
    #[rustfmt::skip]
    let rows = [
        ("const KEY = 'dishes';", "localStorage.setItem(KEY, x)", "window.localStorage.getItem(KEY)", "dishes"),
        ("", "chrome.storage.local.set({ dishes: x })", "chrome.storage.local.get(['dishes'])", "dishes"),
        ("", "x.globalState.update('dishes', [])", "x.globalState.get('dishes')", "dishes"),
        ("", "x.transaction('dishes').objectStore('dishes').put(1)", "x.transaction('dishes').objectStore('dishes').getAll()", "dishes"),
        ("import Redis from 'ioredis'; const db = new Redis();", "db.hset('dishes', x)", "db.hgetall('dishes')", "dishes"),
        ("", "x.app.vault.adapter.write('dishes.md', '')", "x.app.vault.adapter.read('dishes.md')", "dishes.md"),
        ("import { LocalIndex } from 'vectra'; const db = new LocalIndex('p');", "db.insertItem(x)", "db.queryItems(x)", "db"),
        ("import Keyv from 'keyv'; const db = new Keyv();", "db.set('dishes', x)", "db.get('dishes')", "dishes"),
        ("import { Level } from 'level'; const db = new Level('p');", "db.put('dishes', x)", "db.get('dishes')", "dishes"),
        ("import Conf from 'conf'; const db = new Conf();", "db.set('dishes', x)", "db.get('dishes')", "dishes"),
        ("import { load } from '@tauri-apps/plugin-store'; const db = await load('p');", "db.set('dishes', x)", "db.get('dishes')", "dishes"),
        ("import { Kysely } from 'kysely'; const db = new Kysely({});", "db.insertInto('dishes')", "db.selectFrom('dishes')", "dishes"),
        ("import { Sequelize } from 'sequelize'; const db = new Sequelize(); const Dish = db.define('dishes', {});", "Dish.create(x)", "Dish.findAll()", "dishes"),
        ("import { Graph } from 'graphology'; const db = new Graph();", "db.addNode(x)", "db.neighbors(x)", "db"),
        ("import * as vscode from 'vscode';", "vscode.workspace.fs.writeFile('dishes.md', x)", "vscode.workspace.fs.readFile('dishes.md')", "dishes.md"),
        ("import fs from 'fs-extra';", "fs.outputJson('dishes.json', x)", "fs.readJson('dishes.json')", "dishes.json"),
        ("", "Bun.write('dishes.md', x)", "Bun.file('dishes.md').text()", "dishes.md"),
        ("", "Deno.writeTextFile('dishes.md', x)", "Deno.readTextFile('dishes.md')", "dishes.md"),
    ];
    for (first, write, read, name) in rows {
        let text = format!(
            "{first}\nexport function keep(x) {{ {write}; }}\nexport function recall(x) {{ return {read}; }}\n"
        );
        let found = find(&[("box.ts", &text)]);
        assert_eq!(found.names(), [name], "{write}");
        assert!(found.summary(name).ends_with("; writes: keep; reads: recall"), "{write}");
    }
}

#[test]
fn an_object_is_one_store_wherever_it_is_handed() {
    let found = find(&[(
        "box.py",
        r#"
import chromadb
from dataclasses import dataclass

@dataclass
class Finder:
    source: object
    def __post_init__(self):
        self.limit = 3
    def find(self, text):
        return self.source.query(query_texts=[text])

class Box:
    def __init__(self):
        self.client = chromadb.Client()
        self.dishes = self.open("dishes")
        self.guests = self.open("guests")
        self.finder = Finder(source=self.dishes)
    def open(self, name):
        return self.client.get_or_create_collection(name)
    def cook(self, dish):
        self.dishes.add(ids=[dish])
    def invite(self, guest):
        self.guests.add(ids=[guest])
"#,
    )]);
    assert_eq!(found.summary("dishes"), "vector; writes: Box.cook; reads: Finder.find");
    assert_eq!(found.summary("guests"), "vector; writes: Box.invite; reads:");
}

#[test]
fn a_go_client_names_its_collection_in_a_request() {
    let found = find(&[(
        "db/db.go",
        r#"
package db

import ("context"; "github.com/qdrant/go-client/qdrant")

type Box struct{ client *qdrant.Client }

func (b *Box) Keep(ctx context.Context) { b.client.Upsert(ctx, &qdrant.UpsertPoints{CollectionName: "dishes"}) }

func (b *Box) Recall(ctx context.Context) any {
	request := &qdrant.QueryPoints{CollectionName: "dishes"}
	points, _ := b.client.Query(ctx, request)
	return points
}
"#,
    )]);
    assert_eq!(found.summary("dishes"), "vector; writes: Box.Keep; reads: Box.Recall");
}

#[test]
fn a_collection_that_is_fetched_or_created_is_one_store() {
    let found = find(&[(
        "box.py",
        r#"
import chromadb

class Box:
    def __init__(self, name):
        try:
            fetched = chromadb.Client().get_collection(name)
            self.db = fetched
        except ValueError:
            created = chromadb.Client().create_collection(name)
            self.db = created
    def keep(self, dish):
        self.db.add(ids=[dish])
"#,
    )]);
    assert_eq!(found.names(), ["Box.db"]);
}

/// Each row: an import, the type of `db`, a write and a read of the store `dishes`.
#[test]
fn go_libraries() {
    #[rustfmt::skip]
    let rows = [
        (r#"redis "github.com/redis/go-redis/v9""#, "redis.Client", r#"RPush(ctx, "dishes", x)"#, r#"LRange(ctx, "dishes", 0, 9)"#),
        (r#"bolt "go.etcd.io/bbolt""#, "bolt.Tx", r#"Bucket([]byte("dishes")).Put(x, x)"#, r#"Bucket([]byte("dishes")).Get(x)"#),
        (r#"badger "github.com/dgraph-io/badger/v4""#, "badger.Txn", r#"Set([]byte("dishes"), x)"#, r#"Get([]byte("dishes"))"#),
        (r#""go.mongodb.org/mongo-driver/v2/mongo""#, "mongo.Database", r#"Collection("dishes").InsertOne(ctx, x)"#, r#"Collection("dishes").Find(ctx, x)"#),
        (r#"chromem "github.com/philippgille/chromem-go""#, "chromem.DB", r#"GetCollection("dishes", nil).AddDocument(ctx, x)"#, r#"GetCollection("dishes", nil).Query(ctx, x)"#),
    ];
    for (import, class, write, read) in rows {
        let text = format!(
            "package db\nimport {import}\nfunc Keep(db *{class}, x any) {{ db.{write} }}\nfunc Recall(db *{class}, x any) any {{ return db.{read} }}\n"
        );
        let found = find(&[("db/db.go", &text)]);
        assert_eq!(found.names(), ["dishes"], "{import}");
        assert!(found.summary("dishes").ends_with("; writes: Keep; reads: Recall"), "{import}");
    }
}

/// Each row: an import, a write and a read of the file `dishes.bin`.
#[test]
fn python_libraries_that_keep_files() {
    let rows = [
        ("import numpy as np", "np.save(PATH, x)", "np.load(PATH)"),
        ("import torch", "torch.save(x, PATH)", "torch.load(PATH)"),
        ("import joblib", "joblib.dump(x, filename=PATH)", "joblib.load(PATH)"),
        ("import safetensors.torch", "safetensors.torch.save_file(x, PATH)", "safetensors.torch.load_file(PATH)"),
        ("import faiss", "faiss.write_index(x, PATH)", "faiss.read_index(PATH)"),
        ("import networkx as nx", "nx.write_graphml(x, PATH)", "nx.read_graphml(PATH)"),
        ("import igraph", "x.write_pickle(PATH)", "igraph.Graph.Read_Pickle(PATH)"),
        ("import pandas as pd", "x.to_parquet(PATH)", "pd.read_parquet(PATH)"),
        ("import jsonlines", "jsonlines.open(PATH, mode='a')", "jsonlines.open(PATH)"),
        ("import hnswlib", "x.save_index(PATH)", "x.load_index(PATH)"),
    ];
    for (import, write, read) in rows {
        let text =
            format!("{import}\nPATH = 'dishes.bin'\ndef keep(x):\n    {write}\ndef recall(x):\n    return {read}\n");
        assert_eq!(find(&[("box.py", &text)]).summary("dishes.bin"), "files; writes: keep; reads: recall", "{write}");
    }
}

#[test]
fn a_client_of_one_s_own_is_known_by_its_addresses() {
    let found = find(&[(
        "box.ts",
        r#"
class Client {
  put(name: string, points) { return fetch(`${this.url}/collections/${name}/points?wait=true`, { method: "PUT" }); }
  find(name: string) { return fetch(`${this.url}/collections/${name}/points/query`, { method: "POST" }); }
  drop(name: string) { return fetch(`${this.url}/collections/${name}/points/delete`, { method: "POST" }); }
}
export class Dishes {
  constructor(private client: Client, settings) { this.name = settings.meals; }
  keep(dish) { this.client.put(this.name, [dish]); }
  recall() { return this.client.find(this.name); }
}
export function invite(client: Client) { client.put("guests", []); }
export function guests(client: Client) { return client.find("guests"); }
export function forget(client: Client) { client.drop("guests"); }
export function scores(id) { return fetch(`/players/${id}/points`); }
"#,
    )]);
    assert_eq!(found.names().len(), 2);
    assert_eq!(found.summary("{Dishes.name}"), "vector; writes: Dishes.keep; reads: Dishes.recall");
    assert_eq!(found.summary("guests"), "vector; writes: Client.drop invite; reads: guests");
}

/// Each row: an import, the base of a row's class, a write and a read.
#[test]
fn python_classes_that_are_tables() {
    let rows = [
        ("import peewee", "peewee.Model", "Dish.insert_many(x).execute()", "Dish.get_or_none(x)"),
        ("from tortoise.models import Model", "Model", "Dish.create(name=x)", "Dish.filter(x)"),
        ("from sqlmodel import SQLModel, select", "SQLModel, table=True", "x.add(Dish())", "x.exec(select(Dish))"),
    ];
    for (import, base, write, read) in rows {
        let text = format!(
            "{import}\nclass Dish({base}):\n    pass\ndef keep(x):\n    {write}\ndef recall(x):\n    return {read}\n"
        );
        assert_eq!(find(&[("box.py", &text)]).summary("Dish"), "rdbms; writes: keep; reads: recall", "{import}");
    }
}

#[test]
fn an_obsidian_plugin_keeps_its_own_data() {
    let text = "import { Plugin } from 'obsidian';\nexport default class Box extends Plugin {\n  keep(x) { this.saveData(x); }\n  recall() { return this.loadData(); }\n}\n";
    let found = find(&[("main.ts", text)]);
    assert_eq!(found.summary("Obsidian store"), "kv; writes: Box.keep; reads: Box.recall");
}

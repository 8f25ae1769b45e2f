//! What keeps a dense system legible: the matrix, parts folded into their object, and lines on tracks.

use loci_core::model::{Analysis, Basis, EdgeKind};
use loci_core::scene::{self, SceneRequest};

use super::geometry;
use crate::support::report::{memory, read, route};

fn cite(id: &str) -> String {
    format!("[{id}](memory.md#{})", id.to_lowercase())
}

/// A table with two columns, which one route writes and another reads.
fn table() -> Analysis {
    let object = |id: &str, prose: &str| format!("#### {id}\nLabel: Record {id}\n\n{prose}\n\n");
    let part = format!("Part of: {}", cite("MEM-OBJ-rows"));
    let (name, tags) = (cite("MEM-OBJ-name"), cite("MEM-OBJ-tags"));
    let records = [
        object("MEM-OBJ-name", &part),
        object("MEM-OBJ-log", ""),
        object("MEM-OBJ-rows", ""),
        object("MEM-OBJ-tags", &part),
        route("MEM-RTE-idle", ""),
        route("MEM-RTE-save", &format!("It writes {name}. It writes {tags}. It reads {tags}.")),
        route("MEM-RTE-serve", &format!("It reads {name}.")),
    ];
    read(&[&memory(&records.concat())])
}

#[test]
fn the_parts_of_an_object_fold_into_its_card_with_their_lines() {
    let analysis = table();
    let drawn = |expanded: &[&str]| {
        let request =
            SceneRequest { expanded: expanded.iter().map(|id| id.to_string()).collect(), ..Default::default() };
        let map = scene::build(&analysis, &request).unwrap();
        let mut stores: Vec<_> = map.nodes.iter().map(|node| node.id.clone()).filter(|id| id.contains("OBJ")).collect();
        stores.sort();
        (stores, map.links.len(), map.links.iter().map(|link| link.targets.len()).sum::<usize>())
    };
    assert_eq!(drawn(&[]), (["MEM-OBJ-log", "MEM-OBJ-rows"].map(String::from).into(), 3, 4));
    let all = ["MEM-OBJ-log", "MEM-OBJ-name", "MEM-OBJ-rows", "MEM-OBJ-tags"];
    assert_eq!(drawn(&["MEM-OBJ-rows"]), (all.map(String::from).into(), 4, 4));
}

#[test]
fn the_matrix_has_every_store_and_route_with_parts_after_their_whole() {
    let matrix = scene::matrix(&table());
    let stores: Vec<_> = matrix.stores.iter().map(|store| (&store.id[8..], store.whole.is_some())).collect();
    assert_eq!(stores, [("rows", false), ("name", true), ("tags", true), ("log", false)]);
    let routes: Vec<_> = matrix.routes.iter().map(|route| &route.id[8..]).collect();
    assert_eq!(routes, ["save", "serve", "idle"]);
    let tags: Vec<_> = matrix.routes[0].cells[2].iter().map(|access| (access.kind, access.basis)).collect();
    assert_eq!(tags, [(EdgeKind::Writes, Basis::Stated), (EdgeKind::Reads, Basis::Stated)]);
    assert_eq!(matrix.routes[1].cells[1][0].edges, ["reads:MEM-RTE-serve>MEM-OBJ-name"]);
    assert!(matrix.routes[2].cells.iter().all(Vec::is_empty));
}

/// Each of `routes` routes writes and reads each of `stores` stores.
fn all_to_all(routes: usize, stores: usize) -> Analysis {
    let ids: Vec<_> = (0..stores).map(|n| format!("MEM-OBJ-n{n}")).collect();
    let objects: String = ids.iter().map(|id| format!("#### {id}\nLabel: Store {id}\n\n")).collect();
    let prose: String = ids.iter().map(|id| format!("It writes {0}. It reads {0}. ", cite(id))).collect();
    let routes: String = (0..routes).map(|n| route(&format!("MEM-RTE-n{n}"), &prose)).collect();
    let mut analysis = read(&[&memory(&(objects + &routes))]);
    analysis.ledger = super::sample("errand").merged.ledger;
    analysis
}

fn at_1280(analysis: &Analysis) -> scene::Scene {
    super::checked(analysis, &SceneRequest { pane: Some([898, 510]), ..Default::default() })
}

/// Where a line runs straight up or down, if it does.
fn upright(link: &scene::Connector) -> Option<i32> {
    let points = geometry::trace(&link.path);
    let is_upright = |three: &&[(f32, f32)]| three[0].0 == three[2].0 && three[0].1 != three[2].1;
    points.windows(3).find(is_upright).map(|three| three[0].0 as i32)
}

#[test]
fn lines_that_would_bundle_share_their_stores_track_and_each_has_its_own_end() {
    for (routes, stores) in [(9, 1), (7, 4), (6, 6)] {
        let map = at_1280(&all_to_all(routes, stores));
        assert_eq!(map.links.len(), 2 * routes * stores);
        let mut tracks = std::collections::BTreeSet::new();
        let mut route_ends = Vec::new();
        for link in &map.links {
            let (store, writes) = if link.to.contains("OBJ") { (&link.to, true) } else { (&link.from, false) };
            tracks.extend(upright(link).map(|x| (x, store, writes)));
            let points = geometry::trace(&link.path);
            // Dashes that start at one point coincide, so a track of code lines does not look solid.
            let frame = super::node(&map, store).frame;
            assert!(frame.x - 7.0 <= points[0].0 && points[0].0 <= frame.right(), "{}", link.id);
            route_ends.push((writes, points[points.len() - 1].1 as i32));
        }
        let tracks = Vec::from_iter(tracks);
        assert_eq!(tracks.len(), 2 * stores, "{tracks:?}");
        assert!(tracks.windows(2).all(|pair| pair[1].0 - pair[0].0 >= 6), "{tracks:?}");
        route_ends.sort();
        assert!(route_ends.windows(2).all(|pair| pair[0].0 != pair[1].0 || pair[1].1 - pair[0].1 >= 6));
    }
}

#[test]
fn a_few_lines_stay_curves() {
    assert!(at_1280(&all_to_all(2, 2)).links.iter().all(|link| !link.path.contains('L')));
}

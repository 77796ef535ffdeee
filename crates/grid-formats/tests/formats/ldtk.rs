use grid_formats::{Point, ReadOptions, read_map};
use serde_json::{Value, json};

fn grid(name: &str, side: u32, values: &[u32]) -> Value {
    json!({"__identifier": name, "__type": "IntGrid", "__gridSize": side, "__cWid": 48 / side, "__cHei": 32 / side, "intGridCsv": values})
}

fn level(name: &str, walls: &str) -> Value {
    let entities = [("Player", [0, 0]), ("Chest", [5, 3])]
        .map(|(name, cell)| json!({"__identifier": name, "__grid": cell}));
    let things = json!({"__identifier": "Things", "__type": "Entities", "__gridSize": 8, "entityInstances": entities});
    json!({"identifier": name, "layerInstances": [things, grid(walls, 16, &[0, 1, 0, 2, 0, 0]), grid("Rain", 8, &[1; 24])]})
}

fn project(levels: &[Value]) -> Vec<u8> {
    let values = json!([{"value": 1, "identifier": "wall"}, {"value": 2, "identifier": "water"}]);
    let layers =
        ["Collisions", "Land"].map(|name| json!({"identifier": name, "intGridValues": values}));
    json!({"defs": {"layers": layers}, "levels": [], "worlds": [{"identifier": "World", "levels": levels}]}).to_string().into()
}

#[test]
fn walls_come_from_a_layers_name_a_values_name_or_the_options() {
    let (new, named) = (ReadOptions::new, project(&[level("One", "Collisions")]));
    assert_eq!(new().end_mark("Chest").read(&named).unwrap().to_string(), "S#.\n..E\n");
    assert_eq!(new().walls("1").read(&named).unwrap().to_string(), "S#.\n...\n");
    assert_eq!(new().walls("water").read(&named).unwrap().to_string(), "S..\n#..\n");
    assert_eq!(new().terrain("water=5").read(&named).unwrap().cost(Point::new(0, 1)), Some(5.0));
    let map = read_map(&project(&[level("One", "Land")])).unwrap();
    assert_eq!(map.to_string(), "S#.\n...\n");
}

#[test]
fn a_level_is_chosen_by_name_and_may_be_a_file_of_its_own() {
    let apart =
        json!({"identifier": "Two", "layerInstances": null, "externalRelPath": "w/Two.ldtkl"});
    let (both, file) = (project(&[level("One", "Land"), apart]), level("Two", "Walls").to_string());
    assert!(read_map(&both).unwrap_err().to_string().ends_with("World/One, World/Two"));
    let reading = ReadOptions::new().ldtk_level("Two").inspect_with(&both, |path| {
        assert_eq!(path, "w/Two.ldtkl");
        Ok(file.clone().into())
    });
    assert_eq!(reading.unwrap().map().to_string(), "S#.\n#..\n");
    assert!(read_map(file.as_bytes()).unwrap_err().to_string().contains("project"));
}

#[cfg(feature = "fs")]
#[test]
fn a_levels_own_file_finds_its_project() {
    let top = tempfile::tempdir().unwrap();
    std::fs::create_dir(top.path().join("game")).unwrap();
    std::fs::write(top.path().join("game.ldtk"), project(&[json!({"identifier": "Two"})])).unwrap();
    let file = level("Two", "Collisions").to_string();
    let reading = ReadOptions::new().inspect_at(top.path().join("game/Two.ldtkl"), file.as_bytes());
    assert_eq!(reading.unwrap().map().to_string(), "S#.\n...\n");
}

fn shown(options: ReadOptions, definitions: Value, layers: &[Value]) -> String {
    let project = json!({"defs": definitions, "levels": [{"layerInstances": layers}]});
    options.read(project.to_string().as_bytes()).unwrap().to_string()
}

fn with(mut layer: Value, more: Value) -> Value {
    layer.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    layer
}

#[test]
fn a_values_name_or_group_beats_its_layers() {
    for (layer, names, group, expected) in [
        ("Collisions", ["dirt", "ladder", "water"], "", "#.#\n"),
        ("Collisions", ["walls", "lava", "rock"], "", "#.#\n"),
        ("Collisions", ["dirt", "lava", "floor"], "walls", "#..\n"),
        ("Terrain", ["dirt", "rock", "water"], "Solid", "#..\n"),
        ("Terrain", ["dirt", "road", "water"], "", "#.#\n"),
    ] {
        let values: Vec<_> = (1..)
            .zip(names)
            .map(|(at, name)| json!({"value": at, "identifier": name, "groupUid": at}))
            .collect();
        let groups = json!([{"uid": 1, "identifier": group}]);
        let definitions = json!({"layers": [{"identifier": layer, "intGridValues": values, "intGridValuesGroups": groups}]});
        let map = shown(ReadOptions::new(), definitions, &[grid(layer, 16, &[1, 2, 3, 1, 2, 3])]);
        assert_eq!(map, expected.repeat(2), "{layer} {names:?}");
    }
}

#[test]
fn offsets_pivots_and_grids_place_everything_in_pixels() {
    let entity = |name, px, pivot| json!({"__identifier": name, "__grid": [0, 0], "px": px, "__pivot": pivot, "width": 12, "height": 20});
    let things = |entities| json!({"__type": "Entities", "__gridSize": 48, "__pxTotalOffsetY": 8, "entityInstances": entities});
    let mut fine = [0; 24];
    fine[18] = 1;
    let layers = [
        things(json!([
            entity("Player", [12, 8], [0.5, 1.0]),
            entity("Exit", [40, 16], [0.0, 0.0])
        ])),
        with(things(json!([entity("Start", [0, 0], [0.0, 0.0])])), json!({"visible": false})),
        grid("Details", 8, &fine),
        with(grid("Walls", 16, &[1, 0, 0, 0, 0, 0]), json!({"__pxTotalOffsetX": 24})),
    ];
    let definitions =
        json!({"layers": [{"identifier": "Details", "intGridValues": [{"identifier": "wall"}]}]});
    assert_eq!(shown(ReadOptions::new(), definitions, &layers), "...##.\n.S.##.\n......\n#....E\n");
}

#[test]
fn tiles_and_entities_can_be_walls() {
    let tiles = |name, kind, key: &str| {
        let list =
            json!([{"px": [0, 0], "t": 0}, {"px": [32, 0], "t": 7}, {"px": [32, 0], "t": 1}]);
        with(grid(name, 16, &[]), json!({"__type": kind, "__tilesetDefUid": 4, key: list}))
    };
    let tags = |name| json!({"tilesets": [{"uid": 4, "enumTags": [{"enumValueId": name, "tileIds": [7]}]}]});
    let (new, none, props) =
        (ReadOptions::new, || json!({}), || [tiles("Props", "Tiles", "gridTiles")]);
    assert_eq!(shown(new(), none(), &[tiles("Walls", "Tiles", "gridTiles")]), "#.#\n...\n");
    assert_eq!(shown(new().walls("0"), none(), &props()), "#..\n...\n");
    assert_eq!(shown(new().walls("7"), none(), &props()), "..#\n...\n");
    assert_eq!(shown(new(), tags("Solid"), &props()), "..#\n...\n");
    assert_eq!(shown(new().wall_property("Hard"), tags("Hard"), &props()), "..#\n...\n");
    // An IntGrid's pictures add nothing to it.
    let pictured =
        [tiles("Wall_tops", "AutoLayer", "autoLayerTiles"), grid("Map", 16, &[0, 0, 0, 1, 0, 0])];
    assert_eq!(shown(new(), none(), &pictured), "...\n#..\n");
    assert_eq!(shown(new().layer("Wall_tops"), none(), &pictured), "#.#\n...\n");
    let solid = json!([{"__identifier": "solid", "__value": true}]);
    let entities = json!([{"__identifier": "Crate", "__grid": [1, 0], "fieldInstances": solid}, {"__identifier": "SecretWall"}]);
    let things = json!({"__type": "Entities", "__gridSize": 16, "entityInstances": entities});
    assert_eq!(shown(new(), none(), &[things, pictured[1].clone()]), ".#.\n#..\n");
}

#[test]
fn limits_hold_before_any_layer_is_filled() {
    let huge = json!({"__type": "IntGrid", "__cWid": 9999, "__cHei": 9999, "intGridCsv": []});
    for (layers, cause) in [(vec![huge; 3], "cells in all"), (vec![json!({}); 4097], "4096 layers")]
    {
        let refusal =
            read_map(json!({"layerInstances": layers}).to_string().as_bytes()).unwrap_err();
        assert!(refusal.to_string().contains(cause), "{refusal}");
    }
}

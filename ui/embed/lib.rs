pub const EXPLORER: &str = "";

//! Saves new values into a TOML file that a person may have edited.

use toml_edit::{DocumentMut, Item, TableLike};

/// Gives `old` the values of `new`, and keeps its comments and its order. `new` has every key.
///
/// It is `None` if `old` is not valid TOML.
pub fn update(old: &str, new: &str) -> Option<String> {
    let mut document: DocumentMut = old.parse().ok()?;
    let new: DocumentMut = new.parse().expect("it has been written as TOML");
    update_table(document.as_table_mut(), new.as_table());
    Some(document.to_string().replace("\r\n", "\n"))
}

fn update_table(table: &mut dyn TableLike, new: &dyn TableLike) {
    let plain = |value: &toml_edit::Value| value.to_string().trim().parse::<toml::Value>().ok();
    for (key, item) in new.iter() {
        match (table.get_mut(key), item) {
            (Some(old), Item::Table(inner)) if old.is_table_like() => {
                update_table(old.as_table_like_mut().expect("it is one"), inner)
            }
            (Some(Item::Value(old)), Item::Value(value)) => {
                if plain(&old.clone().decorated("", "")) != plain(value) {
                    let comments = old.decor().clone();
                    *old = value.clone();
                    *old.decor_mut() = comments;
                }
            }
            _ => drop(table.insert(key, item.clone())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::update;

    #[test]
    fn comments_and_order_outlast_a_change() {
        let old = "# Mine\r\nshake = true # for now\r\nformat = 1\r\n\r\n[keys] # laptop\r\nup = [\r\n  'W', # top\r\n]\r\n";
        let new = "format = 1\nshake = false\nflashes = true\n\n[keys]\nup = [\"W\"]\ndown = [\"S\"]\n";
        let expected = "# Mine\nshake = false # for now\nformat = 1\nflashes = true\n\n[keys] # laptop\nup = [\n  'W', # top\n]\ndown = [\"S\"]\n";
        assert_eq!(update(old, new).unwrap(), expected);
    }
}

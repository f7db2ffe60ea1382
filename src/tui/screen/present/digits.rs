//! Figures large enough for a shared screen.

pub const HEIGHT: usize = 5;

/// Each `#` is drawn two columns wide, which makes it square.
fn glyph(c: char) -> [&'static str; HEIGHT] {
    match c {
        '0' => ["###", "# #", "# #", "# #", "###"],
        '1' => ["## ", " # ", " # ", " # ", "###"],
        '2' => ["###", "  #", "###", "#  ", "###"],
        '3' => ["###", "  #", " ##", "  #", "###"],
        '4' => ["# #", "# #", "###", "  #", "  #"],
        '5' => ["###", "#  ", "###", "  #", "###"],
        '6' => ["###", "#  ", "###", "# #", "###"],
        '7' => ["###", "  #", "  #", "  #", "  #"],
        '8' => ["###", "# #", "###", "# #", "###"],
        '9' => ["###", "# #", "###", "  #", "###"],
        '<' => ["  #", " # ", "#  ", " # ", "  #"],
        '>' => ["#  ", " # ", "  #", " # ", "#  "],
        '.' | ',' => [" ", " ", " ", " ", "#"],
        _ => ["###", "  #", " ##", "   ", " # "],
    }
}

const PERCENT: [&str; HEIGHT] = ["██  ▄▀", "   ▄▀ ", "  ▄▀  ", " ▄▀   ", "▄▀  ██"];

/// The rows of a figure such as "82%".
pub fn rows(figure: &str) -> [String; HEIGHT] {
    std::array::from_fn(|row| {
        let part =
            |c| if c == '%' { PERCENT[row].into() } else { glyph(c)[row].replace(' ', "  ").replace('#', "██") };
        figure.chars().map(part).collect::<Vec<String>>().join("  ")
    })
}

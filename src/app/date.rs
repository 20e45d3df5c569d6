//! Dates in UTC, for scores and the names of recordings.

const DAY: u64 = 24 * 60 * 60;

/// As `2026-12-25`, from seconds since 1970.
pub fn day(time: u64) -> String {
    // Years are counted from March of the year 0, which puts each leap day at the end of one.
    let days = time / DAY + 719_468;
    let (century, in_century) = ((4 * days + 3) / 146_097, (4 * days + 3) % 146_097 / 4);
    let (year, in_year) = (century * 100 + (4 * in_century + 3) / 1461, (4 * in_century + 3) % 1461 / 4);
    let (month, day) = ((5 * in_year + 2) / 153, (5 * in_year + 2) % 153 / 5);
    format!("{}-{:02}-{:02}", year + month / 10, (month + 2) % 12 + 1, day + 1)
}

/// As `2026-12-25-184000`, which sorts by time and is a file name on every system.
pub fn stamp(time: u64) -> String {
    format!("{}-{:02}{:02}{:02}", day(time), time % DAY / 3600, time % 3600 / 60, time % 60)
}

pub fn is_stamp(text: &str) -> bool {
    text.replace(|letter: char| letter.is_ascii_digit(), "0") == "0000-00-00-000000"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_agree_with_the_calendar() {
        let times = [0, 951_782_400, 1_798_761_599, 4_107_542_400];
        let expected = ["1970-01-01-000000", "2000-02-29-000000", "2026-12-31-235959", "2100-03-01-000000"];
        assert_eq!(times.map(stamp), expected);
    }
}

//! Dates in UTC, for scores and the names of recordings. A time is in seconds since 1970.

use time::UtcDateTime;

fn date_time(time: u64) -> UtcDateTime {
    UtcDateTime::from_unix_timestamp(time.try_into().unwrap_or(i64::MAX)).unwrap_or(UtcDateTime::MAX)
}

/// As `2026-12-25`.
pub fn day(time: u64) -> String {
    date_time(time).date().to_string()
}

/// As `2026-12-25-184000`, which sorts by time and is a file name on every system.
pub fn stamp(time: u64) -> String {
    let (hour, minute, second) = date_time(time).as_hms();
    format!("{}-{hour:02}{minute:02}{second:02}", day(time))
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

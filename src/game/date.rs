//! Dates in UTC, for scores and the names of recordings. A time is in seconds since 1970.

use time::{Date, UtcDateTime};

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

/// The reverse of [`stamp`]. It is `None` in the last year that there is, so that there are always later stamps.
pub fn time_of_stamp(text: &str) -> Option<u64> {
    let part = |start: usize| text.get(start..start + 2)?.parse::<u8>().ok();
    let year = text.get(..4)?.parse().ok().filter(|&year| year < UtcDateTime::MAX.year())?;
    let date = Date::from_calendar_date(year, part(5)?.try_into().ok()?, part(8)?).ok()?;
    let time =
        date.with_hms(part(11)?, part(13)?, part(15)?).ok()?.as_utc().unix_timestamp().try_into().ok()?;
    (stamp(time) == text).then_some(time)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_agree_with_the_calendar() {
        let times = [0, 951_782_400, 1_798_761_599, 4_107_542_400];
        let expected = ["1970-01-01-000000", "2000-02-29-000000", "2026-12-31-235959", "2100-03-01-000000"];
        assert_eq!(times.map(stamp), expected);
        assert_eq!(expected.map(time_of_stamp), times.map(Some));
    }
}

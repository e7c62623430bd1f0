//! Numbers as people read them: with units, separators and no idle digits.

#![cfg_attr(not(feature = "measure"), expect(dead_code, reason = "the overlay needs only some"))]

/// With a comma before each three digits.
pub fn count(count: impl Into<u64>) -> String {
    let digits = count.into().to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

/// A count and its noun, whose plural is given.
pub fn counted(number: impl Into<u64>, one: &str, many: &str) -> String {
    let number = number.into();
    format!("{} {}", count(number), if number == 1 { one } else { many })
}

pub fn bytes(count: u64) -> String {
    match count {
        ..1000 => format!("{count} B"),
        1000..999_950 => format!("{:.1} kB", count as f64 / 1e3),
        _ => format!("{:.1} MB", count as f64 / 1e6),
    }
}

pub fn milliseconds(time: f64) -> String {
    match time {
        ..0.0995 => format!("{time:.3} ms"),
        ..9.995 => format!("{time:.2} ms"),
        ..99.95 => format!("{time:.1} ms"),
        _ => format!("{} ms", count(time.round() as u64)),
    }
}

pub fn ratio(ratio: f64) -> String {
    match ratio {
        ..1.995 => format!("{ratio:.2}×"),
        ..9.95 => format!("{ratio:.1}×"),
        _ => format!("{}×", count(ratio.round() as u64)),
    }
}

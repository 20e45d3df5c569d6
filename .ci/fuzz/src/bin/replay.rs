//! Checksums would stop nearly every plain mutation, so most change one part of a file and then seal it again.
#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use seaglow::Replay;

const HEADER_BYTES: usize = 16;
const STAGE: u8 = b'S';

fuzz_target!(|file: &[u8]| {
    let Ok(replay) = Replay::from_bytes(file) else { return };
    replay.runs().for_each(|(game, inputs)| seaglow_fuzz::play(game, inputs.iter().copied()));
    if replay.runs().map(|(_, inputs)| inputs.len()).sum::<usize>() <= 200 {
        replay.verify();
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, chance: u32| {
    match forged(&data[..size], chance as usize)
        .filter(|file| file.len() <= most && !chance.is_multiple_of(8))
    {
        Some(file) => {
            data[..file.len()].copy_from_slice(&file);
            file.len()
        }
        None => fuzzer_mutate(data, size, most),
    }
});

/// The file with one record changed, and cut after a few seconds of each stage.
fn forged(file: &[u8], chance: usize) -> Option<Vec<u8>> {
    let (header, mut rest) = file.split_at_checked(HEADER_BYTES)?;
    let mut records = Vec::<(u8, Vec<u8>)>::new();
    while let Some(&kind) = rest.split_off_first() {
        let body = take_sized(&mut rest)?;
        rest.split_off(..size_of::<u32>())?;
        if records.iter().rev().take_while(|(earlier, _)| *earlier == kind).count() < 3 {
            records.push((kind, body));
        }
    }
    let chosen = (chance >> 8).checked_rem(records.len())?;
    // A stage has far more to it than the other records, so half of all changes go to the first.
    match records.get_mut(if chance & 16 == 0 { 1 } else { chosen })? {
        (STAGE, packed) => *packed = forged_stage(packed, chance >> 16)?,
        (_, body) => mutate(body),
    }
    let mut sealed = header.to_vec();
    let mut checksum = crc32fast::Hasher::new();
    for (kind, body) in records {
        let record = [&[kind], &sized(&body)[..]].concat();
        checksum.update(&record);
        sealed.extend(record.into_iter().chain(checksum.clone().finalize().to_le_bytes()));
    }
    Some(sealed)
}

/// With its head, its rules or one of its files changed.
fn forged_stage(packed: &[u8], chance: usize) -> Option<Vec<u8>> {
    let mut body = &decompress_to_vec_with_limit(packed, 1 << 20).ok()?[..];
    let mut parts: Vec<_> = std::iter::from_fn(|| take_sized(&mut body)).collect();
    let chosen = chance.checked_rem(parts.len())?;
    mutate(&mut parts[chosen]);
    Some(compress_to_vec(&parts.iter().flat_map(|part| sized(part)).collect::<Vec<_>>(), 1))
}

fn mutate(bytes: &mut Vec<u8>) {
    let (size, most) = (bytes.len(), bytes.len() + 64);
    bytes.resize(most, 0);
    let size = fuzzer_mutate(bytes, size, most);
    bytes.truncate(size);
}

fn take_sized(bytes: &mut &[u8]) -> Option<Vec<u8>> {
    let length = u32::from_le_bytes(bytes.split_off(..size_of::<u32>())?.try_into().ok()?);
    Some(bytes.split_off(..length as usize)?.to_vec())
}

fn sized(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u32).to_le_bytes(), bytes].concat()
}

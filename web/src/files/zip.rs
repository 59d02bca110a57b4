//! Files as a ZIP archive without compression, as section 4.3 of PKWARE's APPNOTE lays it out.

use super::SourceFile;

const LOCAL_HEADER: &[u8] = b"PK\x03\x04";
/// With the version that made the entry.
const CENTRAL_HEADER: &[u8] = b"PK\x01\x02\x14\0";
/// With the two numbers of disks.
const END: &[u8] = b"PK\x05\x06\0\0\0\0";
/// Version 2.0 is needed, the name is UTF-8, nothing is compressed, and the time is the start of 1980.
const FIXED_FIELDS: &[u8] = b"\x14\0\0\x08\0\0\0\0\x21\0";

pub fn archive(files: &[SourceFile]) -> Vec<u8> {
    let (short, long) = (|number: usize| (number as u16).to_le_bytes(), |number: usize| (number as u32).to_le_bytes());
    let (mut entries, mut directory) = (Vec::new(), Vec::new());
    for SourceFile { path, text } in files {
        let (path, text, size) = (path.as_bytes(), text.as_bytes(), long(text.len()));
        let fields = [FIXED_FIELDS, &crc32(text).to_le_bytes(), &size, &size, &short(path.len()), &short(0)].concat();
        // The zeros stand for a comment, a disk and attributes.
        directory.extend([CENTRAL_HEADER, &fields, &[0; 10], &long(entries.len()), path].concat());
        entries.extend([LOCAL_HEADER, &fields, path, text].concat());
    }
    let count = short(files.len());
    [&entries, &directory, END, &count, &count, &long(directory.len()), &long(entries.len()), &short(0)].concat()
}

fn crc32(bytes: &[u8]) -> u32 {
    let shift = |crc: u32, _| if crc & 1 == 1 { (crc >> 1) ^ 0xEDB8_8320 } else { crc >> 1 };
    !bytes.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift))
}

//! The target's data layout: how wide pointers are, and how scalars and structs are aligned.

/// The bytes that a type takes in an array, and its alignment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub size: u64,
    pub align: u64,
}

impl Layout {
    pub(super) fn padded(bytes: u64, align: u64) -> Layout {
        Layout { size: bytes.next_multiple_of(align), align }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DataLayout {
    /// The string after `target datalayout =`.
    pub text: String,
    pub big_endian: bool,
    pub pointer: Layout,
    /// The bits of a pointer that `getelementptr` computes with.
    pub index_bits: u64,
    /// The least alignment of a struct that is not packed.
    pub aggregate_align: u64,
    /// The address spaces that have an entry of their own, each with the bits and the alignment of its pointers.
    address_spaces: Vec<(u32, u64, u64)>,
    /// Bit width and byte alignment, for integers (`i`), floats (`f`) and vectors (`v`). A later entry wins.
    alignments: Vec<(char, u32, u64)>,
}

impl Default for DataLayout {
    /// x86-64's, which a module gets when it names none.
    fn default() -> DataLayout {
        DataLayout::parse("e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128")
            .expect("x86-64's layout is well formed")
    }
}

impl DataLayout {
    /// Reads a layout string over LLVM's defaults. The error is the first part that coroscope cannot use.
    pub fn parse(text: &str) -> Result<DataLayout, &str> {
        let mut layout = DataLayout {
            text: text.to_owned(),
            big_endian: false,
            pointer: Layout { size: 8, align: 8 },
            index_bits: 64,
            aggregate_align: 1,
            address_spaces: Vec::new(),
            alignments: vec![('i', 8, 1), ('i', 16, 2), ('i', 32, 4), ('i', 64, 4)],
        };
        for part in text.split('-').filter(|_| !text.is_empty()) {
            layout.read(part).ok_or(part)?;
        }
        Ok(layout)
    }

    fn read(&mut self, part: &str) -> Option<()> {
        let bytes = |bits: &str| Some(bits.parse::<u16>().ok().filter(|b| *b >= 8 && b.is_power_of_two())? as u64 / 8);
        // A preferred alignment may follow the one that the ABI demands.
        let demanded = |align: &str, rest: &[&str]| {
            let align = bytes(align)?;
            (rest.first().map_or(Some(align), |preferred| bytes(preferred))? >= align).then_some(align)
        };
        let number = |digits: &str| digits.parse::<u32>().ok().filter(|number| *number < 1 << 24);
        let is_positive = |digits: &&str| number(digits) > Some(0);
        let kind = part.chars().next()?;
        match (kind, &part[kind.len_utf8()..].split(':').collect::<Vec<_>>()[..]) {
            ('e' | 'E', [""]) => self.big_endian = kind == 'E',
            ('p', &["" | "0", size, align, ref rest @ ..]) => {
                self.pointer = Layout { size: bytes(size).filter(|size| *size <= 8)?, align: demanded(align, rest)? };
                let index_bits = rest.get(1).unwrap_or(&size).parse().ok();
                self.index_bits = index_bits.filter(|bits| (1..=self.pointer.size * 8).contains(bits))?;
            }
            ('p', [space, bits, align, ..]) => {
                // Letters may stand before the number, and a name behind it.
                let space = space.trim_start_matches(char::is_alphabetic).split('(').next()?;
                self.address_spaces.push((number(space)?, bits.parse().ok()?, bytes(align)?));
            }
            ('i', ["8", align, ..]) if *align != "8" => return None,
            ('i' | 'f' | 'v', [bits, align, rest @ ..]) if is_positive(bits) => {
                self.alignments.push((kind, number(bits)?, demanded(align, rest)?));
            }
            ('a', ["" | "0", "0", ..]) => self.aggregate_align = 1,
            ('a', ["" | "0", align, rest @ ..]) => self.aggregate_align = demanded(align, rest)?,
            // Mangling, native widths, the alignment of the stack and of functions, and the default address spaces
            // change no type's layout.
            ('m', ["", "e" | "l" | "m" | "o" | "x" | "w" | "a"]) | ('s', _) | ('S', ["0"]) => {}
            ('n', ["i", numbers @ ..] | numbers) if numbers.iter().all(is_positive) => {}
            ('S', [align]) if bytes(align).is_some() => {}
            ('F', [align]) if align.strip_prefix(['i', 'n']).and_then(bytes).is_some() => {}
            ('A' | 'G' | 'P', [space]) if number(space).is_some() => {}
            _ => return None,
        }
        Some(())
    }

    /// The address space of allocas (`A`), of globals (`G`) or of functions (`P`).
    pub fn default_space(&self, letter: &str) -> u32 {
        self.text.split('-').find_map(|part| part.strip_prefix(letter)?.parse().ok()).unwrap_or(0)
    }

    /// Whether the pointers of an address space are laid out as ordinary ones are. coroscope has no other kind.
    pub fn has_ordinary_pointers(&self, space: u32) -> bool {
        let entry = self.address_spaces.iter().rfind(|(listed, ..)| *listed == space);
        entry.is_none_or(|&(_, bits, align)| bits == self.pointer.size * 8 && align == self.pointer.align)
    }

    /// An integer with no entry of its own is aligned as the next wider one, or else as the widest.
    pub(super) fn integer(&self, bits: u32) -> Layout {
        let entries = || self.alignments.iter().filter(|(kind, ..)| *kind == 'i');
        let wider = entries().rev().filter(|(_, width, _)| *width >= bits).min_by_key(|(_, width, _)| *width);
        let entry = wider.or_else(|| entries().max_by_key(|(_, width, _)| *width));
        Layout::padded(bits.div_ceil(8).into(), entry.map_or(1, |(.., align)| *align))
    }

    /// A float (`f`) or vector (`v`) with no entry of its own is aligned to its size.
    pub(super) fn natural(&self, kind: char, bits: u64) -> Layout {
        let bytes = bits.div_ceil(8);
        let entry = self.alignments.iter().rfind(|(k, width, _)| *k == kind && u64::from(*width) == bits);
        Layout::padded(bytes, entry.map_or(bytes.next_power_of_two(), |(.., align)| *align))
    }
}

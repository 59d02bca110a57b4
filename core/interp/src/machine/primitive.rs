//! What the runtime stands on. The heap is the interpreter's own, so that it knows each block, and so is the scheduler.

use super::execute::BYTES_PER_STEP;
use super::thread::Awaited;
use super::{EventKind, Freedom, Machine};
use crate::Stream;
use crate::cell;
use crate::cell::Cell;
use crate::code::Link;
use crate::memory::{Access, Kind};
use crate::program::{Primitive, Program};
use crate::stop::Stop;
use coroscope_ir::Origin;

impl Machine {
    pub(super) fn primitive(&mut self, program: &Program, primitive: Primitive, link: Link) -> Result<(), Stop> {
        let [first, second, third, fourth] =
            [0, 1, 2, 3].map(|index| self.passing.get(index).copied().unwrap_or(Cell::ZERO));
        let result = match primitive {
            Primitive::Write => return self.write(first, second, third),
            Primitive::Exit if first.unset != 0 => {
                if self.top.called_at == Origin::default() {
                    self.top.called_at = self.status_from;
                }
                return Err(Stop::unset("the exit status"));
            }
            Primitive::Exit => {
                self.depend_on(first);
                return Err(Stop::exit(first.bits as u8));
            }
            Primitive::Throw => {
                self.note(|| EventKind::Throw);
                self.exception = first;
                return self.unwind(program, link.unwind);
            }
            Primitive::Allocate => self.allocate(first, second.bits)?,
            Primitive::Free if first.bits | first.unset == 0 => return Ok(()),
            Primitive::Free => {
                let block = self.memory.block(first)?;
                self.watch_free(first, block)?;
                self.note(|| EventKind::Free { address: first.bits });
                self.tally.frees += 1;
                self.release(block, self.place());
                return Ok(());
            }
            Primitive::Size => {
                let size = self.memory.block(first).map(|block| self.memory[block].size)?;
                // Another heap may have more room in the block, so that `realloc` does not move it.
                self.choose(Freedom::Address, Some(size));
                Cell::known(size)
            }
            Primitive::StartThread => Cell::known(self.start_thread(program, first, second).unwrap_or(0)),
            Primitive::EndThread => return self.end_thread(),
            Primitive::Wait => return self.wait(first, second, Awaited { reason: third.bits, holder: fourth }),
            Primitive::Wake => Cell::known(self.threads.scheduler.wake(first.bits, second.bits)),
            Primitive::Now => Cell::known(self.threads.scheduler.read_clock()),
            Primitive::Poll => Cell::ZERO,
            Primitive::Nothing => return Ok(()),
        };
        self.passing.clear();
        self.passing.push(result);
        self.receive(link.result, 0);
        // Only now that the caller has its result may another thread take its place.
        if matches!(primitive, Primitive::Now | Primitive::Poll) {
            self.poll();
        }
        Ok(())
    }

    fn allocate(&mut self, size: Cell, align: u64) -> Result<Cell, Stop> {
        if size.unset != 0 {
            return Err(Stop::unset("the size to allocate"));
        }
        self.depend_on(size);
        if self.memory.is_scarce_for(size.bits) {
            self.choose(Freedom::Memory, None);
        }
        let Some(block) = self.memory.allocate(Kind::Heap, size.bits, align, self.place()) else {
            return Ok(Cell::ZERO);
        };
        let pointer = self.memory[block].pointer();
        self.work += size.bits / BYTES_PER_STEP;
        self.tally.allocations += 1;
        self.tally.bytes += size.bits;
        self.note(|| EventKind::Allocate { address: pointer.bits, bytes: size.bits });
        Ok(pointer)
    }

    fn write(&mut self, descriptor: Cell, text: Cell, bytes: Cell) -> Result<(), Stop> {
        let stream = if descriptor.bits == 2 { Stream::Stderr } else { Stream::Stdout };
        let bytes = self.length(bytes)?;
        if bytes == 0 {
            return Ok(());
        }
        let (slot, start) = self.memory.locate(text, bytes, 1, Access::Read)?;
        self.watch_output()?;
        let (mut lines, mut is_from_address) = (0, false);
        for offset in start..start + bytes {
            let Cell { bits, unset: 0, tag } = cell::read(self.memory.cells(slot), offset, 1) else {
                return Err(Stop::unset("a byte of this output"));
            };
            self.output.push(stream, (bits as u8, tag != 0));
            is_from_address |= tag != 0;
            lines += usize::from(bits as u8 == b'\n');
        }
        self.note_output(stream, lines, is_from_address);
        self.note(|| EventKind::Output { stream, lines });
        Ok(())
    }
}

//! Buffers of `i64` and views of them. A buffer is filled when it is made, and an index is taken modulo its size.

use super::{Generator, ROW};

const UPDATES: [&str; 8] = ["addi", "assign", "maxs", "minu", "muli", "andi", "ori", "maxu"];

#[derive(Clone)]
pub(super) struct Memref {
    name: String,
    dimensions: Vec<Dimension>,
    /// As its type gives it. A whole buffer's type has no layout.
    offset: Option<i64>,
    is_whole: bool,
    life: Life,
}

/// Its size is at least `least`. The type may give that size, and the stride.
#[derive(Clone, Copy)]
struct Dimension {
    least: usize,
    is_static: bool,
    stride: Option<i64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Life {
    /// It is never freed, so a task may use it.
    Lasting,
    /// It is gone at the end of its region.
    Scoped,
    /// The same, and this is the name to free it by.
    Owned,
}

fn spelled(number: Option<i64>) -> String {
    number.map_or("?".into(), |number| number.to_string())
}

impl Memref {
    fn whole(name: String, shape: &[(usize, bool)], life: Life) -> Memref {
        let (mut dimensions, mut stride) = (Vec::new(), Some(1));
        for &(least, is_static) in shape.iter().rev() {
            dimensions.insert(0, Dimension { least, is_static, stride });
            stride = stride.filter(|_| is_static).map(|stride| stride * least as i64);
        }
        Memref { name, dimensions, offset: Some(0), is_whole: true, life }
    }

    fn ty(&self) -> String {
        let size = |it: &Dimension| spelled(it.is_static.then_some(it.least as i64)) + "x";
        let strides: Vec<_> = self.dimensions.iter().map(|it| spelled(it.stride)).collect();
        let layout = format!(", strided<[{}], offset: {}>", strides.join(", "), spelled(self.offset));
        format!(
            "memref<{}i64{}>",
            self.dimensions.iter().map(size).collect::<String>(),
            if self.is_whole { "" } else { &layout }
        )
    }

    pub fn is_lasting(&self) -> bool {
        self.life == Life::Lasting
    }
}

impl Generator<'_> {
    pub(super) fn use_memory(&mut self) {
        let memref = self.memref();
        let (name, ty) = (&memref.name, memref.ty());
        match self.choices.below(9) {
            0 | 1 => {
                let place = self.element(&memref);
                let loaded = self.define("i64", format!("memref.load {place} : {ty}"));
                self.line(format!("vector.print {loaded} : i64"));
            }
            2 => {
                let (value, place) = (self.value("i64"), self.element(&memref));
                self.line(format!("memref.store {value}, {place} : {ty}"));
            }
            3 => {
                let (kind, value, place) = (*self.choices.pick(&UPDATES), self.value("i64"), self.element(&memref));
                self.define("i64", format!("memref.atomic_rmw {kind} {value}, {place} : (i64, {ty}) -> i64"));
            }
            4 => self.fill(&memref),
            5 => self.copy(&memref),
            6 => {
                let any = self.temporary(format!("memref.cast {name} : {ty} to memref<*xi64>"));
                self.define("index", format!("memref.rank {any} : memref<*xi64>"));
                self.line(format!("func.call @printMemrefI64({any}) : (memref<*xi64>) -> ()"));
            }
            _ => {
                let view = self.subview(&memref, None);
                self.scope.memrefs.push(view);
            }
        }
    }

    /// A new value of the type [`ROW`].
    pub(super) fn row(&mut self) -> String {
        let known = self.scope.memrefs.iter().rfind(|it| it.is_lasting() && !it.dimensions.is_empty()).cloned();
        let source = known.unwrap_or_else(|| self.table());
        let kept = self.choices.below(source.dimensions.len());
        let view = self.subview(&source, Some(kept));
        self.define(ROW, format!("memref.cast {} : {} to {ROW}", view.name, view.ty()))
    }

    pub(super) fn free_from(&mut self, first: usize) {
        for memref in self.scope.memrefs.split_off(first).into_iter().filter(|it| it.life == Life::Owned) {
            self.line(format!("memref.dealloc {} : {}", memref.name, memref.ty()));
        }
    }

    fn table(&mut self) -> Memref {
        let name = self.temporary("memref.get_global @table : memref<2x3xi64>".into());
        Memref::whole(name, &[(2, true), (3, true)], Life::Lasting)
    }

    fn memref(&mut self) -> Memref {
        match self.choices.below(6) {
            0 => self.table(),
            1 => {
                let dimensions = vec![Dimension { least: 1, is_static: false, stride: None }];
                Memref { name: self.value(ROW), dimensions, offset: None, is_whole: false, life: Life::Lasting }
            }
            3.. if !self.scope.memrefs.is_empty() => {
                let back = self.choices.below(self.scope.memrefs.len().min(3));
                self.scope.memrefs[self.scope.memrefs.len() - 1 - back].clone()
            }
            _ => {
                let shape: Vec<_> =
                    (0..self.choices.below(4)).map(|_| (1 + self.choices.below(4), self.choices.chance(70))).collect();
                let sizes = shape.iter().filter(|it| !it.1).map(|it| self.constant(it.0 as i64, "index")).collect();
                let buffer = self.allocate(&shape, sizes);
                self.fill(&buffer);
                buffer
            }
        }
    }

    /// An `alloca` has a static size, since that of a coroutine must.
    fn allocate(&mut self, shape: &[(usize, bool)], sizes: Vec<String>) -> Memref {
        let (operation, life) = match self.choices.below(3) {
            0 => ("alloc", Life::Lasting),
            1 if sizes.is_empty() => ("alloca", Life::Scoped),
            _ => ("alloc", Life::Owned),
        };
        let buffer = Memref::whole(self.name(), shape, life);
        let alignment = self.choices.pick(&["", "", " {alignment = 64}"]);
        self.line(format!("{} = memref.{operation}({}){alignment} : {}", buffer.name, sizes.join(", "), buffer.ty()));
        self.scope.memrefs.push(buffer.clone());
        buffer
    }

    fn fill(&mut self, memref: &Memref) {
        let value = self.value("i64");
        self.line(format!("linalg.fill ins({value} : i64) outs({} : {})", memref.name, memref.ty()));
    }

    fn copy(&mut self, from: &Memref) {
        let shape: Vec<_> = from.dimensions.iter().map(|it| (it.least, it.is_static)).collect();
        let sizes = (0..shape.len()).filter(|&index| !shape[index].1).map(|index| self.size(from, index)).collect();
        let to = self.allocate(&shape, sizes);
        self.line(format!("memref.copy {}, {} : {} to {}", from.name, to.name, from.ty(), to.ty()));
    }

    fn size(&mut self, memref: &Memref, dimension: usize) -> String {
        let dimension = self.constant(dimension as i64, "index");
        self.temporary(format!("memref.dim {}, {dimension} : {}", memref.name, memref.ty()))
    }

    /// `%m[%i, %j]`
    fn element(&mut self, memref: &Memref) -> String {
        let index = |dimension| {
            let (any, size) = (self.value("index"), self.size(memref, dimension));
            self.temporary(format!("arith.remui {any}, {size} : index"))
        };
        format!("{}[{}]", memref.name, (0..memref.dimensions.len()).map(index).collect::<Vec<_>>().join(", "))
    }

    /// A number in a window, and whether it is written there or is an operand.
    fn extent(&mut self, number: i64) -> (String, Option<i64>) {
        if self.choices.chance(25) {
            (self.constant(number, "index"), None)
        } else {
            (number.to_string(), Some(number))
        }
    }

    /// A view that may run backwards, and may drop dimensions of size 1: all but the `only` one, if that is given.
    fn subview(&mut self, source: &Memref, only: Option<usize>) -> Memref {
        let life = if source.is_lasting() { Life::Lasting } else { Life::Scoped };
        let mut view = Memref { name: self.name(), dimensions: Vec::new(), is_whole: false, life, ..*source };
        let mut window: [Vec<String>; 3] = Default::default();
        for (index, dimension) in source.dimensions.iter().enumerate() {
            let is_dropped = only.map_or_else(|| self.choices.chance(30), |only| only != index);
            let (first, step) = (self.choices.below(dimension.least), *self.choices.pick(&[1i64, 1, 2, -1]));
            let room = if step < 0 { first } else { (dimension.least - 1 - first) / step as usize };
            let least = if is_dropped { 1 } else { 1 + room - self.choices.below(room + 1) };
            let (offset, step) = (self.extent(first as i64), self.extent(step));
            let size = if is_dropped { ("1".into(), Some(1)) } else { self.extent(least as i64) };
            let scaled =
                |number: Option<i64>| if number == Some(0) { number } else { Some(number? * dimension.stride?) };
            view.offset = view.offset.zip(scaled(offset.1)).map(|(sum, skipped)| sum + skipped);
            view.dimensions.extend((!is_dropped).then_some(Dimension {
                least,
                is_static: size.1.is_some(),
                stride: scaled(step.1),
            }));
            window.iter_mut().zip([offset.0, size.0, step.0]).for_each(|(list, extent)| list.push(extent));
        }
        let window = window.map(|list| format!("[{}]", list.join(", "))).join(" ");
        self.line(format!("{} = memref.subview {}{window} : {} to {}", view.name, source.name, source.ty(), view.ty()));
        view
    }
}

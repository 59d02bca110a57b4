//! What the input does with each variable: where it is set, read and destroyed, and where its address escapes.

use super::data::{Action, Site, Subject};
use crate::frame::naming::is_this;
use crate::names::short_name;
use coroscope_ir::analysis::{Accesses, Cfg, Use, Uses, is_alloca};
use coroscope_ir::debug_info::{Access, AccessKind, End, Implicit, Role, TypeKind, Variable};
use coroscope_ir::{AttrKind, Block, Function, Inst, Module, Origin, Value, View};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Read,
    /// A call of its destructor, which reads it for the last time.
    Destroy,
    Escape,
    /// Changes a part of it, or may.
    Write,
    /// Replaces all of it.
    Set,
    /// The lifetime markers.
    Begin,
    End,
}

/// Events that have the same moment happen in the order of their list.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Moment {
    Entry,
    Before(Inst),
    After(Inst),
    /// A phi reads its operand on the edge between these blocks.
    Edge(Block, Block),
}

#[derive(Clone, Copy)]
pub struct Event {
    pub subject: Subject,
    pub kind: Kind,
    pub moment: Moment,
    /// The setting of a parameter has none.
    pub site: Option<Site>,
}

/// The events of one coroutine, which are gathered one subject at a time.
pub struct Events<'a> {
    module: &'a Module,
    function: &'a Function,
    cfg: Cfg,
    pub uses: Uses,
    /// The values of the input that are, or hold, each variable.
    homes: FxHashMap<Variable, Vec<Value>>,
    /// The variables whose events the front end has listed.
    listed: FxHashSet<Variable>,
    /// The indices of each subject's events.
    by_subject: FxHashMap<Subject, Vec<usize>>,
    pub all: Vec<Event>,
}

impl<'a> Events<'a> {
    /// `accesses` has those of the front end, by the instruction that they stand before.
    pub fn new(module: &'a Module, function: &'a Function, accesses: &FxHashMap<Origin, Vec<Access>>) -> Events<'a> {
        let (homes, listed, by_subject, all) = Default::default();
        let (cfg, uses) = (Cfg::new(function), Uses::new(function));
        let mut events = Events { module, function, cfg, uses, homes, listed, by_subject, all };
        let params = (0..function.params.len() as u32).map(Value::Param);
        for value in params.chain(function.placed().map(|(_, inst)| inst.into())) {
            if let Some(variable) = module.origins[function.value_origin(value)].variable {
                events.homes.entry(variable).or_default().push(value);
            }
        }
        let mut seen = FxHashSet::default();
        for (inst, data) in function.instructions().filter(|(_, data)| seen.insert(data.origin)) {
            for access in accesses.get(&data.origin).into_iter().flatten() {
                events.add_access(inst, access);
            }
        }
        events
    }

    /// Gathers the subject's events. Gives false if there is no telling what they are.
    pub fn gather(&mut self, subject: Subject) -> bool {
        if self.by_subject.contains_key(&subject) {
            return true;
        }
        let value = match subject {
            Subject::Value(value) => value,
            Subject::Variable(variable) => match (self.address(variable), self.homes.get(&variable)) {
                (Some(address), _) => address,
                (None, Some(values)) if values.len() == 1 => values[0],
                _ => return false,
            },
        };
        self.by_subject.entry(subject).or_default();
        match subject {
            Subject::Variable(this) if is_this(&self.module.debug_info, this) => self.add_this(subject, value),
            _ if self.is_memory(value) => self.add_memory(subject, value),
            _ => self.add_value(subject, value),
        }
        true
    }

    pub fn indices(&self, subject: Subject) -> &[usize] {
        self.by_subject.get(&subject).map_or(&[], Vec::as_slice)
    }

    pub fn of(&self, subject: Subject) -> impl Iterator<Item = &Event> {
        self.indices(subject).iter().map(|&index| &self.all[index])
    }

    /// The sites of the subject's events of one kind.
    pub fn sites(&self, subject: Subject, kind: Kind) -> impl Iterator<Item = Site> {
        self.of(subject).filter(move |event| event.kind == kind).filter_map(|event| event.site)
    }

    /// The local that a variable lives in, if it is in memory.
    pub fn address(&self, variable: Variable) -> Option<Value> {
        self.homes.get(&variable)?.iter().copied().find(|&value| self.is_memory(value))
    }

    pub fn site(&self, inst: Inst, action: Action) -> Site {
        Site { inst, origin: self.function[inst].origin, span: None, action }
    }

    fn is_memory(&self, value: Value) -> bool {
        is_alloca(self.function, value)
            || matches!(value, Value::Param(index) if self.function.attrs.param(index as usize).has(AttrKind::ByVal))
    }

    fn push(&mut self, subject: Subject, kind: Kind, moment: Moment, site: Option<Site>) {
        self.by_subject.entry(subject).or_default().push(self.all.len());
        self.all.push(Event { subject, kind, moment, site });
    }

    /// A variable in memory is left to [`Self::add_memory`], which also sees what is done through pointers.
    fn add_access(&mut self, inst: Inst, access: &Access) {
        if !self.listed.contains(&access.variable) && self.address(access.variable).is_some() {
            return;
        }
        self.listed.insert(access.variable);
        let (kind, action) = match access.kind {
            AccessKind::Set => (Kind::Set, Action::Set),
            AccessKind::SetPart => (Kind::Write, Action::Set),
            AccessKind::Read | AccessKind::Borrow => (Kind::Read, Action::Read),
        };
        let site = Site { span: Some(access.span), ..self.site(inst, action) };
        self.push(Subject::Variable(access.variable), kind, Moment::Before(inst), Some(site));
    }

    fn add_value(&mut self, subject: Subject, value: Value) {
        match value.as_inst() {
            Some(inst) => self.push(subject, Kind::Set, Moment::After(inst), Some(self.site(inst, Action::Set))),
            None => self.push(subject, Kind::Set, Moment::Entry, None),
        }
        self.add_reads(subject, value);
    }

    /// Clang loads `this` once, as the function starts. The source reads it wherever that value is used.
    fn add_this(&mut self, subject: Subject, home: Value) {
        self.push(subject, Kind::Set, Moment::Entry, None);
        let users = self.uses.of(home).iter().map(|used| used.inst);
        let loads: Vec<_> = users.filter(|&inst| self.function[inst].as_load().is_some()).collect();
        loads.into_iter().for_each(|load| self.add_reads(subject, load.into()));
    }

    fn add_reads(&mut self, subject: Subject, value: Value) {
        for Use { inst, operand } in self.uses.of(value).to_vec() {
            let (data, site) = (&self.function[inst], self.site(inst, Action::Read));
            if data.is_phi() {
                let edge = Moment::Edge(data.incoming_block(operand), self.cfg.block_of(inst));
                self.push(subject, Kind::Read, edge, Some(site));
            } else {
                self.push(subject, Kind::Read, Moment::Before(inst), Some(site));
            }
        }
    }

    fn add_memory(&mut self, subject: Subject, address: Value) {
        let (module, function) = (self.module, self.function);
        let alloca = function.definition(address).and_then(|data| data.as_alloca());
        let size = alloca.and_then(|it| module.types.layout(it.element).size.checked_mul(it.constant_count()? as u64));
        let accesses = Accesses::of(module, function, &self.uses, address, size);
        if address.as_inst().is_none() {
            self.push(subject, Kind::Set, Moment::Entry, None);
        }
        let variable = module.origins[function.value_origin(address)].variable;
        // Coro places the end of a lifetime on the declaration.
        let extent = variable.and_then(|it| module.debug_info.extents[it]);
        let closing_brace = extent.map(|extent| extent.behind());
        let Accesses { reads, escapes, writes, overwrites, starts, ends, .. } = &accesses;
        // Clang marks no lifetime for some temporaries. In a loop, each round still makes a new one.
        let is_unmarked_temporary = starts.is_empty()
            && variable.is_some_and(|it| matches!(module.debug_info.variables[it].role, Role::Temporary));
        let earliest = writes.iter().copied().reduce(|a, b| if self.cfg.precedes(b, a) { b } else { a });
        let is_first =
            |first: &Inst| writes.iter().chain(reads).all(|it| it == first || self.cfg.precedes(*first, *it));
        let birth = earliest.filter(|_| is_unmarked_temporary).filter(is_first);
        if is_unmarked_temporary
            && birth.is_none()
            && let Some(fork) = self.fork_above(writes.iter().chain(reads))
        {
            self.push(subject, Kind::Begin, Moment::Before(fork), None);
        }
        let lists = [
            (Kind::Read, reads),
            (Kind::Escape, escapes),
            (Kind::Write, writes),
            (Kind::Set, overwrites),
            (Kind::Begin, starts),
            (Kind::End, ends),
        ];
        for (kind, insts) in lists {
            for &inst in insts {
                let action = self.action(inst, address, &accesses, kind);
                let kind = match (kind, action) {
                    (Kind::Read, Action::Destructor(_)) => Kind::Destroy,
                    // To build an object reads nothing. To keep its address does count, since reads may follow from there.
                    (_, Action::Destructor(_)) | (Kind::Read, Action::Built(_)) => continue,
                    (Kind::Write, Action::Built(_)) => Kind::Set,
                    (Kind::Write, _) if birth == Some(inst) => Kind::Set,
                    (Kind::Read, _) if birth == Some(inst) => continue,
                    _ => kind,
                };
                let site = Site { span: closing_brace.filter(|_| kind == Kind::End), ..self.site(inst, action) };
                self.push(subject, kind, Moment::Before(inst), Some(site));
                if matches!(kind, Kind::Destroy | Kind::End)
                    && let Some(edge) = self.way_round(inst)
                {
                    self.push(subject, Kind::End, edge, Some(site));
                }
            }
        }
    }

    /// The last branch that comes before all of these instructions, such as that of a `?:` whose arms build one object.
    fn fork_above<'i>(&self, insts: impl Iterator<Item = &'i Inst>) -> Option<Inst> {
        let dominators = self.cfg.dominators();
        let mut blocks = insts.map(|&inst| self.cfg.block_of(inst)).filter(|&block| dominators.is_reachable(block));
        let mut fork = dominators.parent(blocks.next()?)?;
        for block in blocks {
            while block == fork || !dominators.dominates(fork, block) {
                fork = dominators.parent(fork)?;
            }
        }
        Some(self.function.terminator(fork))
    }

    /// Clang cleans up a temporary in an arm of `?:`, `&&` or `||` only if a flag says that it was built. Gives the edge
    /// that skips `clean_up`. The temporary does not exist there either, so no path may carry it on to a later suspend.
    fn way_round(&self, clean_up: Inst) -> Option<Moment> {
        let (function, block) = (self.function, self.cfg.block_of(clean_up));
        let &[test] = self.cfg.predecessors(block) else { return None };
        let branch = function[function.terminator(test)].as_branch()?;
        // A `bool` of the source is a byte in memory, so only Clang's flags are tested just as they are loaded.
        let flag = function.definition(branch.condition)?.as_load()?.address;
        let is_guard = self.module.debug_info.describes_cpp && is_alloca(function, flag) && branch.if_true == block;
        is_guard.then_some(Moment::Edge(test, branch.if_false))
    }

    fn action(&self, inst: Inst, address: Value, accesses: &Accesses, kind: Kind) -> Action {
        let (module, function) = (self.module, self.function);
        let (data, info) = (&function[inst], &*module.debug_info);
        let variable_at = |address| module.origins[function.value_origin(address)].variable;
        match data.view() {
            View::Lifetime(_) => Action::Other,
            View::CoroAwaitSuspend(_) => Action::AwaitSuspend,
            View::Store(store) if accesses.aliases.contains(&store.value) => {
                Action::Stored(Some(store.address).filter(|&to| is_alloca(function, to)).and_then(variable_at))
            }
            View::Call(call) => {
                let callee = call.callee.as_global();
                let scope = callee.and_then(|callee| info.subprograms.get(module.symbol_name(callee)));
                let returns_there =
                    call.arguments.first() == Some(&address) && data.attrs.param(0).has(AttrKind::StructRet);
                let ty = variable_at(address).map(|variable| info.kind_of(info.variables[variable].ty));
                let is_array = matches!(ty, Some(TypeKind::Array { .. }));
                let is_destructor = |callee| short_name(module, module.symbol_name(callee)).contains("::~");
                match info.implicit.get(&data.origin) {
                    Some(&Implicit::Destroys(it, end)) if variable_at(address) == Some(it) => Action::Destructor(end),
                    // The elements of an array are destroyed in a loop.
                    _ if is_array && callee.is_some_and(is_destructor) => Action::Destructor(End::Scope),
                    _ if returns_there => Action::Built(callee),
                    _ if scope.and_then(|&scope| info.bare_name(scope)) == Some("await_resume") => Action::AwaitResume,
                    _ => Action::Passed(callee),
                }
            }
            View::Load(_) | View::MemTransfer(_) if kind == Kind::Read => Action::Read,
            View::Store(_) | View::MemTransfer(_) | View::Memset(_) => Action::Set,
            _ => Action::Other,
        }
    }
}

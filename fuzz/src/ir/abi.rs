//! The parts of the coroutine that depend on its ABI: how it begins, suspends and ends.

use super::code::{Code, I32, I64, PTR, Pool};
use super::{Demands, attributes};
use coroscope_ir::analysis::Abi;

pub(super) fn driver(abi: Abi) -> &'static str {
    match abi {
        Abi::Switch => include_str!("switch.ll"),
        Abi::Retcon => include_str!("retcon.ll"),
        Abi::Once => include_str!("once.ll"),
        Abi::Async => include_str!("async.ll"),
    }
}

pub(super) struct Writer<'c> {
    pub code: Code<'c>,
    abi: Abi,
    is_demanding: bool,
    /// Those of `%own`, and those of the function.
    attributes: [String; 2],
    may_unwind: bool,
    /// The allocas that are in use throughout, and those that are around one suspend only.
    locals: Vec<String>,
    scoped_allocas: String,
    /// What dominates every block.
    entry_pool: Pool,
    /// The entries of the phi in the clean-up block.
    cleanups: Vec<String>,
}

impl<'c> Writer<'c> {
    pub fn open(code: Code<'c>, abi: Abi, demands: Demands, may_unwind: bool) -> Writer<'c> {
        let (is_demanding, entry_pool) = (demands != Demands::Portable, Pool::constants());
        let inlining = *code.choices.pick(&["{{noinline}} ", "{{alwaysinline}} ", "{{inlinehint}} "]);
        let attributes =
            [attributes::of_own(code.access), inlining.to_owned() + &attributes::of_function(abi, may_unwind)];
        let mut writer = Writer {
            code,
            attributes,
            abi,
            is_demanding,
            may_unwind,
            locals: Vec::new(),
            scoped_allocas: String::new(),
            entry_pool,
            cleanups: Vec::new(),
        };
        writer.code.block = "entry".into();
        writer.code.pool.0[I32].push("%seed".into());
        let locals: Vec<_> = (0..writer.code.choices.below(5)).map(|_| writer.local()).collect();
        let (early, late) = locals.split_at(writer.code.choices.below(locals.len() + 1));
        early.iter().for_each(|local| writer.initialise(local));
        (0..writer.code.choices.below(3)).for_each(|_| writer.code.arithmetic());
        if is_demanding && writer.code.choices.chance(30) {
            writer.code.choose_pointer();
        }
        writer.begin();
        late.iter().for_each(|local| writer.initialise(local));
        if writer.code.choices.chance(40) {
            let (ty, instruction) =
                if is_demanding { (PTR, "getelementptr i32, ptr %pair, i64 1") } else { (I32, "load i32, ptr %pair") };
            writer.code.define(ty, instruction);
        }
        writer.code.line("br label %b0");
        writer.entry_pool = writer.code.pool.clone();
        writer
    }

    fn local(&mut self) -> (String, usize) {
        let (length, align) = (1 + self.code.choices.below(3), *self.code.choices.pick(&[4, 8, 16]));
        let ty = if length == 1 { "i32".to_owned() } else { format!("[{length} x i32]") };
        let name = self.code.name("%local");
        self.code.line(format!("{name} = alloca {ty}, align {align}"));
        self.locals.push(name.clone());
        (name, length)
    }

    fn initialise(&mut self, (local, length): &(String, usize)) {
        self.code.pool.0[PTR].push(local.clone());
        for index in 0..*length {
            let cell = if index == 0 {
                local.clone()
            } else {
                self.code.define(PTR, format!("getelementptr i32, ptr {local}, i64 {index}"))
            };
            let number = self.code.any(I32);
            self.code.line(format!("store i32 {number}, ptr {cell}"));
        }
    }

    fn begin(&mut self) {
        let code = &mut self.code;
        let buffer = *code.choices.pick(&[512, 8, 24]);
        let retcon = format!("(i32 {buffer}, i32 16, ptr %storage, ptr @prototype, ptr @grab, ptr @release)");
        code.line(match self.abi {
            Abi::Switch => {
                "%promise = alloca i32\n  %id = call token @llvm.coro.id(i32 0, ptr %promise, ptr null, ptr null)"
                    .to_owned()
            }
            Abi::Retcon => format!("%id = call token @llvm.coro.id.retcon{retcon}"),
            Abi::Once => format!("%id = call token @llvm.coro.id.retcon.once{retcon}"),
            Abi::Async => "%id = call token @llvm.coro.id.async(i32 16, i32 16, i32 1, ptr @f.pointer)".to_owned(),
        });
        if self.abi == Abi::Switch {
            code.line("%size = call i64 @llvm.coro.size.i64()\n  %memory = call ptr @malloc(i64 %size)");
            code.line("%h = call ptr @llvm.coro.begin(token %id, ptr %memory)");
            code.line("%handle.at = getelementptr i8, ptr %in, i64 8\n  store ptr %h, ptr %handle.at\n  store i32 %seed, ptr %promise");
            code.pool.0[PTR].push("%promise".into());
        } else {
            code.line("%h = call ptr @llvm.coro.begin(token %id, ptr null)");
        }
        code.line("%escaped = getelementptr i8, ptr %in, i64 16\n  %lent = getelementptr i8, ptr %in, i64 24");
        code.line("%own.last = getelementptr i32, ptr %own, i64 1");
        if code.access.initialises {
            code.line("store i32 %seed, ptr %own");
        }
    }

    /// Straight-line code, during which large locals begin and end in any order, for the backend to share bytes among.
    pub fn statements(&mut self) {
        let mut alive = Vec::new();
        for _ in 0..self.code.choices.below(8).saturating_sub(4) {
            let code = &mut self.code;
            let (local, number, last) = (code.name("%large"), code.any(I32), 20 + code.choices.below(40));
            self.scoped_allocas += &format!("  {local} = alloca [{} x i32]\n", last + 1);
            code.line(format!("call void @llvm.lifetime.start.p0(ptr {local})"));
            code.line(format!("call void @llvm.memset.p0.i64(ptr {local}, i8 1, i64 {}, i1 false)", 4 * (last + 1)));
            code.line(format!("store i32 {number}, ptr {local}\n  call void @bump(ptr {local})"));
            alive.push(local);
            if code.choices.chance(50) {
                let local = alive.remove(code.choices.below(alive.len()));
                self.close_scope(&(local, false));
            }
        }
        self.code.statements();
        alive.into_iter().for_each(|local| self.close_scope(&(local, false)));
    }

    /// Writes a suspend and its clean-up path, and stops in the block that is resumed.
    pub fn suspend(&mut self, shared: &mut Pool) {
        let scoped = self.code.choices.chance(50).then(|| self.open_scope());
        let (resumed, destroyed) = (self.code.name("resumed"), self.code.name("destroyed"));
        if self.abi == Abi::Switch {
            self.switch_suspend(shared, &resumed, &destroyed, false);
        } else {
            let (code, number) = (&mut self.code, self.entry_pool.0[I32].len());
            let yielded = code.any(I32);
            let (ty, call) = if self.abi == Abi::Async {
                let resume = code.temporary("call ptr @llvm.coro.async.resume()");
                let operands =
                    format!("i32 2, ptr {resume}, ptr @project, ptr @park, ptr %storage, ptr {resume}, i32 {yielded}");
                ("{ i32, i1, ptr }", format!("(i32, ptr, ptr, ...) @llvm.coro.suspend.async.sl_i32i1p0s({operands})"))
            } else {
                ("{ i32, i1 }", format!("(...) @llvm.coro.suspend.retcon.sl_i32i1s(i32 {yielded})"))
            };
            let result = code.temporary(format!("call {ty} {call}"));
            shared.0[I32].insert(number, code.define(I32, format!("extractvalue {ty} {result}, 0")));
            let stops = code.temporary(format!("extractvalue {ty} {result}, 1"));
            code.line(format!("br i1 {stops}, label %{destroyed}, label %{resumed}"));
        }
        self.code.pool = shared.clone();
        self.code.start(&destroyed);
        scoped.iter().for_each(|scope| self.close_scope(scope));
        self.clean_up();
        self.code.pool = shared.clone();
        self.code.start(&resumed);
        scoped.iter().for_each(|scope| self.close_scope(scope));
    }

    /// A local that lives around one suspend, and whether it is reached only through an address that escaped.
    fn open_scope(&mut self) -> (String, bool) {
        let code = &mut self.code;
        let (local, number, escapes) = (code.name("%scoped"), code.any(I32), code.choices.chance(50));
        self.scoped_allocas += &format!("  {local} = alloca [{} x i32]\n", 1 + code.choices.below(4));
        code.line(format!("call void @llvm.lifetime.start.p0(ptr {local})\n  store i32 {number}, ptr {local}"));
        if escapes {
            code.line(format!("store ptr {local}, ptr %lent"));
        }
        (local, escapes)
    }

    fn close_scope(&mut self, (local, escapes): &(String, bool)) {
        let address = if *escapes { self.code.temporary("load ptr, ptr %lent") } else { local.clone() };
        let number = self.code.define(I32, format!("load i32, ptr {address}"));
        self.code.line(format!("call void @show(i32 {number})"));
        if !self.code.choices.chance(15) {
            self.code.line(format!("call void @llvm.lifetime.end.p0(ptr {local})"));
        }
    }

    fn switch_suspend(&mut self, shared: &mut Pool, resumed: &str, destroyed: &str, is_final: bool) {
        let code = &mut self.code;
        let awaiter = *code.choices.pick(if is_final { &["", "void"] } else { &["", "", "void", "bool", "handle"] });
        let save =
            if awaiter.is_empty() { "none".to_owned() } else { code.temporary("call token @llvm.coro.save(ptr null)") };
        let await_suspend = format!("@llvm.coro.await.suspend.{awaiter}(ptr %in, ptr %h, ptr @on.{awaiter})");
        if awaiter == "bool" {
            let (suspends, sleep) = (code.temporary(format!("call i1 {await_suspend}")), code.name("sleep"));
            code.line(format!("br i1 {suspends}, label %{sleep}, label %{resumed}"));
            code.start(&sleep);
        } else if !awaiter.is_empty() {
            code.line(format!("call void {await_suspend}"));
        }
        let how = code.temporary(format!("call i8 @llvm.coro.suspend(token {save}, i1 {is_final})"));
        let left = code.name("left");
        match code.choices.below(3) {
            0 => code.line(format!("switch i8 {how}, label %{left} [i8 0, label %{resumed} i8 1, label %{destroyed}]")),
            1 => {
                let wide = code.temporary(format!("sext i8 {how} to i32"));
                let is_kept = awaiter.is_empty() || (self.is_demanding && awaiter != "bool");
                shared.0[I32].extend(is_kept.then(|| wide.clone()));
                code.line(format!(
                    "switch i32 {wide}, label %{left} [i32 0, label %{resumed} i32 1, label %{destroyed}]"
                ));
            }
            _ => {
                let (is_left, woken) = (code.temporary(format!("icmp slt i8 {how}, 0")), code.name("woken"));
                code.line(format!("br i1 {is_left}, label %{left}, label %{woken}"));
                code.start(&woken);
                let is_resumed = code.temporary(format!("icmp eq i8 {how}, 0"));
                code.line(format!("br i1 {is_resumed}, label %{resumed}, label %{destroyed}"));
            }
        }
        code.start(&left);
        if awaiter != "handle" && (self.is_demanding || awaiter != "void") {
            code.shows(false);
        }
        code.line("br label %end");
    }

    /// Goes to the shared clean-up block.
    pub fn clean_up(&mut self) {
        self.code.shows(true);
        let number = self.code.any(I32);
        self.cleanups.push(format!("[ {number}, %{} ]", self.code.block));
        self.code.line("br label %cleanup");
    }

    /// A landing pad that lets its exception out.
    pub fn unwind(&mut self) {
        let code = &mut self.code;
        let exception = code.temporary("landingpad { ptr, i32 } cleanup");
        code.shows(true);
        if self.abi != Abi::Switch {
            code.line("store i64 1, ptr %in");
        }
        code.line("call void @llvm.coro.end(ptr %h, i1 true, token none)");
        if self.abi == Abi::Switch && (!self.is_demanding || code.choices.chance(50)) {
            let (in_ramp, unborn, out) =
                (code.temporary("call i1 @llvm.coro.is_in_ramp()"), code.name("unborn"), code.name("out"));
            code.line(format!("br i1 {in_ramp}, label %{unborn}, label %{out}"));
            code.start(&unborn);
            let memory = code.temporary("call ptr @llvm.coro.free(token %id, ptr %h)");
            code.line(format!("store i64 1, ptr %in\n  call void @free(ptr {memory})\n  br label %{out}"));
            code.start(&out);
        }
        code.line(format!("resume {{ ptr, i32 }} {exception}"));
    }

    /// Ends the last block of the chain.
    pub fn finish(&mut self) {
        if self.abi == Abi::Switch && (self.code.choices.chance(60) || self.may_unwind) {
            let is_unruly = self.may_unwind && self.is_demanding;
            if is_unruly && self.code.choices.chance(60) {
                self.always_throw();
            }
            let has_awaiter = is_unruly && self.code.choices.chance(50);
            if has_awaiter {
                self.scoped_allocas += "  %awaiter = alloca i32\n";
                self.code.line("call void @llvm.lifetime.start.p0(ptr %awaiter)\n  store i32 9, ptr %awaiter");
            }
            let mut pool = self.code.pool.clone();
            self.switch_suspend(&mut pool, "never", "finished", true);
            self.code.start("never");
            self.code.line("unreachable");
            self.code.start("finished");
            if has_awaiter {
                self.code.line("call void @drop(ptr %awaiter)\n  call void @llvm.lifetime.end.p0(ptr %awaiter)");
            }
            // After an exception, this path is taken without the chain having been.
            self.code.pool = if self.may_unwind { self.entry_pool.clone() } else { pool };
        }
        self.clean_up();
    }

    /// Cuts the final suspend off, either at once or as soon as a pass sees that the call does not return.
    fn always_throw(&mut self) {
        let (callee, number) = (*self.code.choices.pick(&["fail", "fail.inline"]), self.code.any(I32));
        self.code.line(format!("invoke void @{callee}(i32 {number}) to label %survived unwind label %failed"));
        self.code.start("failed");
        self.unwind();
        self.code.start("survived");
        if self.code.choices.chance(30) {
            self.code.line("unreachable");
            self.code.start("cut.off");
        }
    }

    pub fn close(mut self) -> String {
        let code = &mut self.code;
        code.pool = self.entry_pool;
        code.start("cleanup");
        let last = code.define(I32, format!("phi i32 {}", self.cleanups.join(", ")));
        code.line(format!("call void @show(i32 {last})\n  store i64 1, ptr %in"));
        code.shows(true);
        match self.abi {
            Abi::Switch => {
                code.line("%dead = call ptr @llvm.coro.free(token %id, ptr %h)\n  call void @free(ptr %dead)\n  br label %freed");
                code.start("freed");
                if self.is_demanding {
                    code.shows(false);
                    for local in self.locals.iter().take(code.choices.below(2)) {
                        let number = code.temporary(format!("load i32, ptr {local}"));
                        code.line(format!("call void @show(i32 {number})"));
                    }
                }
                code.line("br label %end\nend:\n  call void @llvm.coro.end(ptr %h, i1 false, token none)");
                code.pool.0[I32].pop();
                code.shows(false);
                code.line("ret ptr %h");
            }
            Abi::Retcon => code.line("call void @llvm.coro.end(ptr %h, i1 false, token none)\n  unreachable"),
            Abi::Once => {
                let (narrow, wide) = (code.any(I32), code.any(I64));
                code.line(format!("%results = call token (...) @llvm.coro.end.results(i32 {narrow}, i64 {wide})"));
                code.line("call void @llvm.coro.end(ptr %h, i1 false, token %results)\n  unreachable");
            }
            Abi::Async => {
                let number = code.any(I32);
                code.line(format!("call void (ptr, i1, ...) @llvm.coro.end.async(ptr %h, i1 false, ptr @finish, ptr %storage, i32 {number})"));
                code.line("unreachable");
            }
        }
        let [own, attributes] = self.attributes;
        let result = match self.abi {
            Abi::Switch => "{{nonnull|noundef}} ptr",
            Abi::Retcon | Abi::Once => "{ ptr, i32 }",
            Abi::Async => "swiftcc void",
        };
        let params = "ptr {{nonnull|align 16|dereferenceable(544)}} %in, ptr %storage, i32 {{noundef}} %seed";
        format!(
            "define {result} @f({params}, ptr byval([2 x i32]) %pair, ptr {own} %own) \
             presplitcoroutine {attributes} personality ptr @__gxx_personality_v0 {{\nentry:\n{}{}}}\n",
            self.scoped_allocas, code.text
        )
    }
}

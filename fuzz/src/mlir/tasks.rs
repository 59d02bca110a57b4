//! Tasks, awaits and groups. Now and then an assertion in a task fails, and with it all that awaits the task.

use super::{AWAITABLES, Context, Generator, TOKEN, assigned};

fn payload(ty: &'static str) -> Option<&'static str> {
    ty.strip_prefix("!async.value<")?.strip_suffix('>')
}

pub(super) fn payloads(types: &[&'static str]) -> Vec<&'static str> {
    types.iter().copied().filter_map(payload).collect()
}

impl Generator<'_> {
    fn value_types(&mut self) -> Vec<&'static str> {
        (0..self.choices.below(3)).map(|_| *self.choices.pick(&AWAITABLES[1..])).collect()
    }

    /// The results of an `async.func`: a token, values, or both.
    pub(super) fn task_results(&mut self) -> Vec<&'static str> {
        let values = self.value_types();
        (values.is_empty() || self.choices.chance(50)).then_some(TOKEN).into_iter().chain(values).collect()
    }

    /// A token or a value of this type, from a task that does nothing else.
    pub(super) fn plain_task(&mut self, ty: &'static str) -> String {
        let (token, name) = (self.name(), self.name());
        match payload(ty) {
            Some(inner) => {
                let value = self.value(inner);
                self.line(format!("{token}, {name} = async.execute -> {ty} {{ async.yield {value} : {inner} }}"));
            }
            None => self.line(format!("{name} = async.execute {{ async.yield }}")),
        }
        self.scope.values.push((name.clone(), ty));
        name
    }

    pub(super) fn task(&mut self) {
        let (operand_types, value_types) = (self.value_types(), self.value_types());
        let dependencies = vec![TOKEN; self.choices.below(3)];
        let (dependencies, operands) = (self.values(&dependencies), self.values(&operand_types));
        let (args, arg_types) = (self.names(operands.len()), payloads(&operand_types));
        let operands = (0..args.len()).map(|it| format!("{} as {}: {}", operands[it], args[it], operand_types[it]));
        let operands: Vec<_> = operands.collect();
        let enclosed = |open, list: &[String], close| {
            if list.is_empty() { String::new() } else { format!(" {open}{}{close}", list.join(", ")) }
        };
        let arrow = enclosed("-> (", &value_types.iter().map(|&ty| ty.into()).collect::<Vec<_>>(), ")");
        let results = self.names(1 + value_types.len());
        let (after, taking) = (enclosed("[", &dependencies, "]"), enclosed("(", &operands, ")"));
        self.line(format!("{}async.execute{after}{taking}{arrow} {{", assigned(&results)));
        self.nested(|this| {
            this.scope.context = Context::Task;
            this.scope.memrefs.retain(|memref| memref.is_lasting());
            this.declare(&args, &arg_types);
            this.body_to("async.yield", &payloads(&value_types));
        });
        self.line("}");
        self.declare(&results, &[&[TOKEN], &value_types[..]].concat());
    }

    pub(super) fn synchronise(&mut self) {
        let is_task = self.scope.context == Context::Task;
        self.blocks |= !is_task;
        let ty = *self.choices.pick(&AWAITABLES);
        match self.choices.below(10) {
            0..6 => {
                let (awaited, payload) = (self.value(ty), payload(ty));
                let names = self.names(payload.iter().len());
                self.line(format!("{}async.await {awaited} : {ty}", assigned(&names)));
                self.declare(&names, payload.as_slice());
            }
            6 | 7 => self.group(),
            8 if is_task => {
                let holds = self.condition();
                self.line(format!("cf.assert {holds}, \"the task fails\""));
            }
            _ => {
                let awaited = self.value(ty);
                if !is_task {
                    self.line(format!("async.runtime.await {awaited} : {ty}"));
                }
                self.define("i1", format!("async.runtime.is_error {awaited} : {ty}"));
            }
        }
    }

    fn group(&mut self) {
        let members = self.choices.below(4);
        let size = self.constant(members as i64, "index");
        let group = self.temporary(format!("async.create_group {size} : !async.group"));
        for _ in 0..members {
            let ty = *self.choices.pick(&AWAITABLES);
            let member = self.value(ty);
            self.define("index", format!("async.add_to_group {member}, {group} : {ty}"));
        }
        if self.choices.chance(80) {
            self.line(format!("async.await_all {group}"));
        }
    }
}

use crate::{Family, InstData, Intrinsic, Op, Origin, Shape, Type, Value, View};

/// The table of intrinsics gives each one's types, and the table of views its names. Both must count alike.
#[test]
fn an_intrinsic_has_its_view_with_the_right_number_of_operands_and_no_other() {
    for &intrinsic in Intrinsic::ALL {
        let (_, params) = intrinsic.signature();
        let is_arithmetic = matches!(intrinsic.family(), Family::Integer | Family::Float | Family::Reduction);
        let is_unread = params.is_empty() || matches!(intrinsic, Intrinsic::VaEnd | Intrinsic::IsConstant);
        for count in 0..8 {
            let call = InstData::new(Op::Intrinsic(intrinsic), Type::VOID, vec![Value::NULL; count], Origin::default());
            let fits = params.strip_suffix(&[Shape::Rest]).map_or(count == params.len(), |fixed| count >= fixed.len());
            let has_view = !matches!(call.view(), View::OtherIntrinsic(..));
            assert_eq!(has_view, fits && !is_arithmetic && !is_unread, "{intrinsic:?} with {count} operands");
        }
    }
}

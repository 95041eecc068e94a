use crate::app::testing::TestApp;

const TABLE: &str = "@TABLE\nn_states:29\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n";

#[test]
fn a_tick_box_changes_the_rule_at_once() {
    let mut test = TestApp::new("glider");
    test.keys("R Right Right Right Right Right Right Space");
    assert_eq!(test.world().rule().to_string(), "B36/S23");
    assert_eq!(test.keys("Space").world().rule().to_string(), "B3/S23");
}

#[test]
fn the_list_of_rules_takes_a_path_and_prefers_a_file_to_a_built_in_name() {
    for is_path in [true, false] {
        let mut test = TestApp::new("glider");
        let path = test.write_file("mine/Faller.rule", &format!("@RULE Faller\n{TABLE}"));
        test.write_file("rules/Coral.rule", &format!("@RULE Coral\n{TABLE}"));
        test.holds_tasks = true;
        test.keys("R");
        if !is_path {
            test.finish_tasks();
        }
        test.typing(if is_path { &path } else { "Coral" }).keys("Enter").finish_tasks();
        assert_eq!(test.world().rule().states(), 29, "Enter waits for the file");
    }
}

#[test]
fn the_list_of_rules_reads_a_file_when_it_is_selected() {
    let mut test = TestApp::new("glider");
    test.write_file("rules/Zed.rule", "@RULE Zed\n@TABLE\nn_states:many\n");
    test.keys("R").typing("zed").shows("line 3").keys("Esc");
    test.write_file("rules/Zed.rule", &format!("@RULE Zed\n{TABLE}"));
    test.keys("R").typing("zed").keys("Enter");
    assert_eq!(test.world().rule().states(), 29);
}

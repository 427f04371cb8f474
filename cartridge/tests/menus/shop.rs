//! Buying, selling and stealing.

use super::*;

/// The hero has walked to the goods at 12,2, and taken a ration for 60 of the 100 gold.
fn shopping(stage: &Stage) -> Game {
    let mut game = stage.game();
    run(&mut game, "press right 7; expect key shop_food; press right 3; expect x 12");
    run(&mut game, "expect message Food ration: $60; press b; expect owed 60; expect key msg_picked_unpaid");
    game
}

#[test]
fn the_keeper_blocks_the_door_until_paid() {
    let mut game = shopping(&Stage::new());
    run(&mut game, "press left 4; expect x 11; expect key msg_pay_first");
    assert_eq!(game.state().screens.log.matches("msg_pay_first").count(), 1);
    run(&mut game, "press start; expect cursor 3; press a; expect gold 40; expect owed 0; expect pack food_ration");
    run(&mut game, "press left 4; expect x 7; expect hp 200");
    choose(&mut game, 3);
    run(&mut game, "expect key msg_owe_nothing");
}

#[test]
fn one_who_is_short_can_put_the_goods_back() {
    let mut game = shopping(&Stage::new());
    run(&mut game, "press up; press b; expect pack food_ration*2$; expect owed 120");
    choose(&mut game, 3);
    run(&mut game, "expect key msg_cannot_pay; expect gold 100");
    act(&mut game, 1, 2);
    run(&mut game, "expect key msg_put_back; expect owed 60; expect gold 100; press b; expect owed 120");
}

#[test]
fn goods_that_are_eaten_are_still_owed_for() {
    let mut game = shopping(&Stage::new());
    act(&mut game, 1, 1);
    run(&mut game, "expect pack \"\"; expect owed 60");
    choose(&mut game, 3);
    run(&mut game, "expect gold 40");
}

#[test]
fn a_sale_brings_half_the_price_and_the_amulet_has_none() {
    let mut game = Stage::new().kit("wand_fire amulet_of_yendor").game();
    run(&mut game, "press right 9");
    act(&mut game, 2, 1);
    run(&mut game, "expect key msg_dropped; expect gold 100; press b; expect owed 0");
    act(&mut game, 1, 2);
    run(&mut game, "expect key msg_sold; expect gold 400; press b; expect owed 601");
}

#[test]
fn a_thief_is_hunted_until_the_bill_and_the_pardon_are_paid() {
    let mut game = Stage::new().kit("apple").game();
    // Sold and taken up again on the doorstep, where the keeper cannot get in the way.
    run(&mut game, "press right 8");
    act(&mut game, 1, 2);
    run(&mut game, "press b; expect gold 104; expect owed 8; press left; expect key msg_pay_first");
    run(&mut game, "press left; press a 15");
    assert!(game.state().screens.log.contains("msg_thief") && game.state().hp < 200, "{:?}", game.state());
    choose(&mut game, 3);
    run(&mut game, "expect gold 71; expect pack apple; press a 5; expect key msg_paid");
}

#[test]
fn a_keeper_who_is_struck_fights_until_paid_the_pardon() {
    let mut game = shopping(&Stage::new());
    run(&mut game, "press left; hold b+left 4; press a 15");
    assert!(game.state().hp < 200);
    choose(&mut game, 3);
    run(&mut game, "expect gold 15; press a 5; expect key msg_paid");
}

#[test]
fn a_keeper_remembers_one_who_left_the_floor_owing() {
    let mut game = shopping(&Stage::new());
    run(&mut game, "floor 2; expect owed 0; expect pack food_ration; floor 1");
    choose(&mut game, 3);
    run(&mut game, "expect gold 75");
}

#[test]
fn with_the_keeper_dead_the_goods_are_free() {
    let mut stage = Stage::new();
    let mut game = shopping(stage.replace("maps/catalog/monsters.csv", "1,200,25", "1,1,25"));
    run(&mut game, "press left; hold b+left 4");
    while !game.state().screens.log.contains("msg_kill") {
        run(&mut game, "press left");
        assert!(game.state().turn < 60);
    }
    run(&mut game, "expect owed 0; goto 12,1; press b; expect owed 0");
    assert!(!pack(&game).contains('$'));
}

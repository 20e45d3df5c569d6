//! The short sounds that the game can ask for.

/// It converts to its name in `assets/sounds.toml`. Those from `Pop` on are meant for emitters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Effect {
    Shot,
    EnemyHit,
    EnemyDown,
    BossDown,
    Graze,
    Item,
    PowerUp,
    ExtraLife,
    ShipHit,
    ShipDown,
    Bomb,
    PhaseStart,
    PhaseClear,
    Bonus,
    TimerTick,
    Talk,
    MenuMove,
    MenuConfirm,
    MenuBack,
    Pause,
    GameOver,
    StageClear,
    Pop,
    Pluck,
    Chime,
    Bell,
    Whoosh,
    Thrum,
    Zap,
}

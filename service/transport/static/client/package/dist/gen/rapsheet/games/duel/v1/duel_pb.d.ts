import type { GenEnum, GenFile, GenMessage } from "@bufbuild/protobuf/codegenv2";
import type { Message } from "@bufbuild/protobuf";
/**
 * Describes the file rapsheet/games/duel/v1/duel.proto.
 */
export declare const file_rapsheet_games_duel_v1_duel: GenFile;
/**
 * Tiles that agree in all three fields are interchangeable.
 *
 * @generated from message rapsheet.games.duel.v1.Tile
 */
export type Tile = Message<"rapsheet.games.duel.v1.Tile"> & {
    /**
     * @generated from field: rapsheet.games.duel.v1.TileKind kind = 1;
     */
    kind: TileKind;
    /**
     * The points that loot scores. 0 for a business.
     *
     * @generated from field: uint32 value = 2;
     */
    value: number;
    /**
     * The police that it brings when it is dealt.
     *
     * @generated from field: uint32 police = 3;
     */
    police: number;
};
/**
 * Describes the message rapsheet.games.duel.v1.Tile.
 * Use `create(TileSchema)` to create a new message.
 */
export declare const TileSchema: GenMessage<Tile>;
/**
 * @generated from message rapsheet.games.duel.v1.Options
 */
export type Options = Message<"rapsheet.games.duel.v1.Options"> & {
    /**
     * Unspecified: drawn once the game has started.
     *
     * @generated from field: rapsheet.games.duel.v1.Shadow shadow = 1;
     */
    shadow: Shadow;
    /**
     * Unspecified: drawn once the game has started.
     *
     * @generated from field: rapsheet.games.duel.v1.Recipe recipe = 2;
     */
    recipe: Recipe;
    /**
     * The district of a Commissioner, Fence or Lawyer. 0 means the centre. Other Shadows ignore it.
     *
     * @generated from field: uint32 lair = 3;
     */
    lair: number;
};
/**
 * Describes the message rapsheet.games.duel.v1.Options.
 * Use `create(OptionsSchema)` to create a new message.
 */
export declare const OptionsSchema: GenMessage<Options>;
/**
 * @generated from message rapsheet.games.duel.v1.Content
 */
export type Content = Message<"rapsheet.games.duel.v1.Content"> & {
    /**
     * What the bag holds at the start.
     *
     * @generated from field: repeated rapsheet.games.duel.v1.TileStack tiles = 1;
     */
    tiles: TileStack[];
    /**
     * The points for keeping more tiles of a business than the opponent. A monopoly doubles them.
     *
     * @generated from field: uint32 bonus = 2;
     */
    bonus: number;
    /**
     * The solo campaign, in order. Only that of the built-in content can be played.
     *
     * @generated from field: repeated rapsheet.games.duel.v1.Scenario scenarios = 3;
     */
    scenarios: Scenario[];
};
/**
 * Describes the message rapsheet.games.duel.v1.Content.
 * Use `create(ContentSchema)` to create a new message.
 */
export declare const ContentSchema: GenMessage<Content>;
/**
 * `count` tiles that are alike. The other fields are those of Tile.
 *
 * @generated from message rapsheet.games.duel.v1.TileStack
 */
export type TileStack = Message<"rapsheet.games.duel.v1.TileStack"> & {
    /**
     * @generated from field: rapsheet.games.duel.v1.TileKind kind = 1;
     */
    kind: TileKind;
    /**
     * @generated from field: uint32 value = 2;
     */
    value: number;
    /**
     * @generated from field: uint32 police = 3;
     */
    police: number;
    /**
     * @generated from field: uint32 count = 4;
     */
    count: number;
};
/**
 * Describes the message rapsheet.games.duel.v1.TileStack.
 * Use `create(TileStackSchema)` to create a new message.
 */
export declare const TileStackSchema: GenMessage<TileStack>;
/**
 * The player has seat 0, and the Syndicate, a strong bot, has seat 1.
 *
 * @generated from message rapsheet.games.duel.v1.Scenario
 */
export type Scenario = Message<"rapsheet.games.duel.v1.Scenario"> & {
    /**
     * @generated from field: string id = 1;
     */
    id: string;
    /**
     * @generated from field: string title = 2;
     */
    title: string;
    /**
     * @generated from field: string story = 3;
     */
    story: string;
    /**
     * @generated from field: rapsheet.games.duel.v1.Options options = 4;
     */
    options?: Options | undefined;
    /**
     * @generated from field: rapsheet.games.duel.v1.HeadStart player = 5;
     */
    player?: HeadStart | undefined;
    /**
     * @generated from field: rapsheet.games.duel.v1.HeadStart syndicate = 6;
     */
    syndicate?: HeadStart | undefined;
    /**
     * @generated from field: rapsheet.games.duel.v1.Objective objective = 7;
     */
    objective?: Objective | undefined;
};
/**
 * Describes the message rapsheet.games.duel.v1.Scenario.
 * Use `create(ScenarioSchema)` to create a new message.
 */
export declare const ScenarioSchema: GenMessage<Scenario>;
/**
 * What one side of a scenario has before the first round, on top of the usual.
 *
 * @generated from message rapsheet.games.duel.v1.HeadStart
 */
export type HeadStart = Message<"rapsheet.games.duel.v1.HeadStart"> & {
    /**
     * @generated from field: uint32 points = 1;
     */
    points: number;
    /**
     * @generated from field: uint32 potions = 2;
     */
    potions: number;
    /**
     * A district for each henchman who is already in the city.
     *
     * @generated from field: repeated uint32 henchmen = 3;
     */
    henchmen: number[];
};
/**
 * Describes the message rapsheet.games.duel.v1.HeadStart.
 * Use `create(HeadStartSchema)` to create a new message.
 */
export declare const HeadStartSchema: GenMessage<HeadStart>;
/**
 * The player must win, and meet each of these that is not 0.
 *
 * @generated from message rapsheet.games.duel.v1.Objective
 */
export type Objective = Message<"rapsheet.games.duel.v1.Objective"> & {
    /**
     * Win by at least this many points.
     *
     * @generated from field: uint32 margin = 1;
     */
    margin: number;
    /**
     * End with at least this many monopolies.
     *
     * @generated from field: uint32 monopolies = 2;
     */
    monopolies: number;
    /**
     * End no round with a wanted level above this, the Shadow's changes included.
     *
     * @generated from field: uint32 wanted_limit = 3;
     */
    wantedLimit: number;
    /**
     * Take first place in the centre in at least this many rounds.
     *
     * @generated from field: uint32 centre_wins = 4;
     */
    centreWins: number;
};
/**
 * Describes the message rapsheet.games.duel.v1.Objective.
 * Use `create(ObjectiveSchema)` to create a new message.
 */
export declare const ObjectiveSchema: GenMessage<Objective>;
/**
 * @generated from message rapsheet.games.duel.v1.View
 */
export type View = Message<"rapsheet.games.duel.v1.View"> & {
    /**
     * @generated from field: rapsheet.games.duel.v1.Phase phase = 1;
     */
    phase: Phase;
    /**
     * 1 to 3.
     *
     * @generated from field: uint32 round = 2;
     */
    round: number;
    /**
     * The seat that decides now, or that did last.
     *
     * @generated from field: uint32 seat = 3;
     */
    seat: number;
    /**
     * Who has the first turn of this round.
     *
     * @generated from field: uint32 start_seat = 4;
     */
    startSeat: number;
    /**
     * The turns of this round that are over, 0 to 6.
     *
     * @generated from field: uint32 turns_played = 5;
     */
    turnsPlayed: number;
    /**
     * The unpicked dice, in ascending order. After the sixth turn, the Shadow's die alone.
     *
     * @generated from field: repeated uint32 dice = 6;
     */
    dice: number[];
    /**
     * Whether a potion was drunk in this turn.
     *
     * @generated from field: bool potion_drunk = 7;
     */
    potionDrunk: boolean;
    /**
     * All nine, in order.
     *
     * @generated from field: repeated rapsheet.games.duel.v1.District districts = 8;
     */
    districts: District[];
    /**
     * By seat.
     *
     * @generated from field: repeated rapsheet.games.duel.v1.Gang gangs = 9;
     */
    gangs: Gang[];
    /**
     * @generated from field: rapsheet.games.duel.v1.Shadow shadow = 10;
     */
    shadow: Shadow;
    /**
     * @generated from field: rapsheet.games.duel.v1.Recipe recipe = 11;
     */
    recipe: Recipe;
    /**
     * Where the Shadow stands on the track. 0 if it has a lair.
     *
     * @generated from field: uint32 shadow_space = 12;
     */
    shadowSpace: number;
    /**
     * The district in which the Shadow stays. 0 if it walks.
     *
     * @generated from field: uint32 lair = 13;
     */
    lair: number;
    /**
     * The district that the Trickster has reversed for this round's settling, or 0.
     *
     * @generated from field: uint32 reversed_district = 14;
     */
    reversedDistrict: number;
    /**
     * What the Fence pays for first place in the lair in this round's settling, or 0.
     *
     * @generated from field: uint32 lair_prize = 15;
     */
    lairPrize: number;
    /**
     * The district that is being ranked, or whose tiles are being taken or conjured. Otherwise 0.
     *
     * @generated from field: uint32 district = 16;
     */
    district: number;
    /**
     * Who still takes a tile from that district, in order.
     *
     * @generated from field: repeated rapsheet.games.duel.v1.Party takers = 17;
     */
    takers: Party[];
    /**
     * @generated from field: uint32 bag_count = 18;
     */
    bagCount: number;
    /**
     * @generated from field: uint32 discard_count = 19;
     */
    discardCount: number;
    /**
     * Present in a campaign scenario.
     *
     * @generated from field: rapsheet.games.duel.v1.Progress progress = 20;
     */
    progress?: Progress | undefined;
};
/**
 * Describes the message rapsheet.games.duel.v1.View.
 * Use `create(ViewSchema)` to create a new message.
 */
export declare const ViewSchema: GenMessage<View>;
/**
 * @generated from message rapsheet.games.duel.v1.District
 */
export type District = Message<"rapsheet.games.duel.v1.District"> & {
    /**
     * @generated from field: uint32 number = 1;
     */
    number: number;
    /**
     * By seat.
     *
     * @generated from field: repeated uint32 henchmen = 2;
     */
    henchmen: number[];
    /**
     * @generated from field: uint32 police = 3;
     */
    police: number;
    /**
     * @generated from field: repeated rapsheet.games.duel.v1.Tile tiles = 4;
     */
    tiles: Tile[];
    /**
     * @generated from field: bool potion = 5;
     */
    potion: boolean;
};
/**
 * Describes the message rapsheet.games.duel.v1.District.
 * Use `create(DistrictSchema)` to create a new message.
 */
export declare const DistrictSchema: GenMessage<District>;
/**
 * All that one player has.
 *
 * @generated from message rapsheet.games.duel.v1.Gang
 */
export type Gang = Message<"rapsheet.games.duel.v1.Gang"> & {
    /**
     * @generated from field: uint32 score = 1;
     */
    score: number;
    /**
     * Where the boss stands on the track.
     *
     * @generated from field: uint32 space = 2;
     */
    space: number;
    /**
     * The henchmen who are not in the city.
     *
     * @generated from field: uint32 supply = 3;
     */
    supply: number;
    /**
     * @generated from field: uint32 potions = 4;
     */
    potions: number;
    /**
     * This round's, in the order in which they were picked.
     *
     * @generated from field: repeated uint32 action_dice = 5;
     */
    actionDice: number[];
    /**
     * Their sum, with the Shadow's changes once it has acted.
     *
     * @generated from field: uint32 wanted_level = 6;
     */
    wantedLevel: number;
    /**
     * The business tiles that the player has kept.
     *
     * @generated from field: uint32 gambling = 7;
     */
    gambling: number;
    /**
     * @generated from field: uint32 weapons = 8;
     */
    weapons: number;
    /**
     * @generated from field: uint32 smuggling = 9;
     */
    smuggling: number;
};
/**
 * Describes the message rapsheet.games.duel.v1.Gang.
 * Use `create(GangSchema)` to create a new message.
 */
export declare const GangSchema: GenMessage<Gang>;
/**
 * How seat 0 stands against a scenario's objective.
 *
 * @generated from message rapsheet.games.duel.v1.Progress
 */
export type Progress = Message<"rapsheet.games.duel.v1.Progress"> & {
    /**
     * @generated from field: rapsheet.games.duel.v1.Objective objective = 1;
     */
    objective?: Objective | undefined;
    /**
     * The objective and how it stands, in words.
     *
     * @generated from field: string description = 2;
     */
    description: string;
    /**
     * Points ahead of the Syndicate; negative if behind. Bonuses count once they are scored.
     *
     * @generated from field: sint32 lead = 3;
     */
    lead: number;
    /**
     * The businesses of which only the player has kept tiles.
     *
     * @generated from field: uint32 monopolies = 4;
     */
    monopolies: number;
    /**
     * The highest wanted level that a round has ended with.
     *
     * @generated from field: uint32 highest_wanted_level = 5;
     */
    highestWantedLevel: number;
    /**
     * @generated from field: uint32 centre_wins = 6;
     */
    centreWins: number;
    /**
     * Absent until the objective is judged.
     *
     * @generated from field: optional bool met = 7;
     */
    met?: boolean | undefined;
};
/**
 * Describes the message rapsheet.games.duel.v1.Progress.
 * Use `create(ProgressSchema)` to create a new message.
 */
export declare const ProgressSchema: GenMessage<Progress>;
/**
 * D8, D9. The first die of a turn moves the boss, and the second is the action.
 *
 * @generated from message rapsheet.games.duel.v1.PickDie
 */
export type PickDie = Message<"rapsheet.games.duel.v1.PickDie"> & {
    /**
     * @generated from field: uint32 value = 1;
     */
    value: number;
};
/**
 * Describes the message rapsheet.games.duel.v1.PickDie.
 * Use `create(PickDieSchema)` to create a new message.
 */
export declare const PickDieSchema: GenMessage<PickDie>;
/**
 * If the recipe needs a target, that is the next decision.
 *
 * @generated from message rapsheet.games.duel.v1.DrinkPotion
 */
export type DrinkPotion = Message<"rapsheet.games.duel.v1.DrinkPotion"> & {};
/**
 * Describes the message rapsheet.games.duel.v1.DrinkPotion.
 * Use `create(DrinkPotionSchema)` to create a new message.
 */
export declare const DrinkPotionSchema: GenMessage<DrinkPotion>;
/**
 * P4, P5.
 *
 * @generated from message rapsheet.games.duel.v1.AlterDie
 */
export type AlterDie = Message<"rapsheet.games.duel.v1.AlterDie"> & {
    /**
     * @generated from field: uint32 value = 1;
     */
    value: number;
    /**
     * @generated from field: uint32 new_value = 2;
     */
    newValue: number;
};
/**
 * Describes the message rapsheet.games.duel.v1.AlterDie.
 * Use `create(AlterDieSchema)` to create a new message.
 */
export declare const AlterDieSchema: GenMessage<AlterDie>;
/**
 * P6.
 *
 * @generated from message rapsheet.games.duel.v1.RerollDice
 */
export type RerollDice = Message<"rapsheet.games.duel.v1.RerollDice"> & {
    /**
     * @generated from field: uint32 value = 1;
     */
    value: number;
};
/**
 * Describes the message rapsheet.games.duel.v1.RerollDice.
 * Use `create(RerollDiceSchema)` to create a new message.
 */
export declare const RerollDiceSchema: GenMessage<RerollDice>;
/**
 * P7. `district` is the lower number.
 *
 * @generated from message rapsheet.games.duel.v1.SwapTiles
 */
export type SwapTiles = Message<"rapsheet.games.duel.v1.SwapTiles"> & {
    /**
     * @generated from field: uint32 district = 1;
     */
    district: number;
    /**
     * @generated from field: rapsheet.games.duel.v1.Tile tile = 2;
     */
    tile?: Tile | undefined;
    /**
     * @generated from field: uint32 other_district = 3;
     */
    otherDistrict: number;
    /**
     * @generated from field: rapsheet.games.duel.v1.Tile other_tile = 4;
     */
    otherTile?: Tile | undefined;
};
/**
 * Describes the message rapsheet.games.duel.v1.SwapTiles.
 * Use `create(SwapTilesSchema)` to create a new message.
 */
export declare const SwapTilesSchema: GenMessage<SwapTiles>;
/**
 * P8.
 *
 * @generated from message rapsheet.games.duel.v1.ReplaceTile
 */
export type ReplaceTile = Message<"rapsheet.games.duel.v1.ReplaceTile"> & {
    /**
     * @generated from field: uint32 district = 1;
     */
    district: number;
    /**
     * @generated from field: rapsheet.games.duel.v1.Tile tile = 2;
     */
    tile?: Tile | undefined;
};
/**
 * Describes the message rapsheet.games.duel.v1.ReplaceTile.
 * Use `create(ReplaceTileSchema)` to create a new message.
 */
export declare const ReplaceTileSchema: GenMessage<ReplaceTile>;
/**
 * D9, action die 1.
 *
 * @generated from message rapsheet.games.duel.v1.AddPoliceman
 */
export type AddPoliceman = Message<"rapsheet.games.duel.v1.AddPoliceman"> & {
    /**
     * @generated from field: uint32 district = 1;
     */
    district: number;
};
/**
 * Describes the message rapsheet.games.duel.v1.AddPoliceman.
 * Use `create(AddPolicemanSchema)` to create a new message.
 */
export declare const AddPolicemanSchema: GenMessage<AddPoliceman>;
/**
 * D9, action die 2 or 3.
 *
 * @generated from message rapsheet.games.duel.v1.MoveHenchman
 */
export type MoveHenchman = Message<"rapsheet.games.duel.v1.MoveHenchman"> & {
    /**
     * @generated from field: uint32 from_district = 1;
     */
    fromDistrict: number;
    /**
     * @generated from field: uint32 to_district = 2;
     */
    toDistrict: number;
};
/**
 * Describes the message rapsheet.games.duel.v1.MoveHenchman.
 * Use `create(MoveHenchmanSchema)` to create a new message.
 */
export declare const MoveHenchmanSchema: GenMessage<MoveHenchman>;
/**
 * D9, action die 4 or 5.
 *
 * @generated from message rapsheet.games.duel.v1.RemovePiece
 */
export type RemovePiece = Message<"rapsheet.games.duel.v1.RemovePiece"> & {
    /**
     * @generated from field: uint32 district = 1;
     */
    district: number;
    /**
     * @generated from field: rapsheet.games.duel.v1.Party party = 2;
     */
    party: Party;
};
/**
 * Describes the message rapsheet.games.duel.v1.RemovePiece.
 * Use `create(RemovePieceSchema)` to create a new message.
 */
export declare const RemovePieceSchema: GenMessage<RemovePiece>;
/**
 * D9, action die 6. `district` is the lower number.
 *
 * @generated from message rapsheet.games.duel.v1.AddHenchmen
 */
export type AddHenchmen = Message<"rapsheet.games.duel.v1.AddHenchmen"> & {
    /**
     * @generated from field: uint32 district = 1;
     */
    district: number;
    /**
     * @generated from field: uint32 other_district = 2;
     */
    otherDistrict: number;
};
/**
 * Describes the message rapsheet.games.duel.v1.AddHenchmen.
 * Use `create(AddHenchmenSchema)` to create a new message.
 */
export declare const AddHenchmenSchema: GenMessage<AddHenchmen>;
/**
 * D11: one henchman of either player, or two police.
 *
 * @generated from message rapsheet.games.duel.v1.Reinforce
 */
export type Reinforce = Message<"rapsheet.games.duel.v1.Reinforce"> & {
    /**
     * @generated from field: uint32 district = 1;
     */
    district: number;
    /**
     * @generated from field: rapsheet.games.duel.v1.Party party = 2;
     */
    party: Party;
};
/**
 * Describes the message rapsheet.games.duel.v1.Reinforce.
 * Use `create(ReinforceSchema)` to create a new message.
 */
export declare const ReinforceSchema: GenMessage<Reinforce>;
/**
 * @generated from message rapsheet.games.duel.v1.DeclineReinforcement
 */
export type DeclineReinforcement = Message<"rapsheet.games.duel.v1.DeclineReinforcement"> & {};
/**
 * Describes the message rapsheet.games.duel.v1.DeclineReinforcement.
 * Use `create(DeclineReinforcementSchema)` to create a new message.
 */
export declare const DeclineReinforcementSchema: GenMessage<DeclineReinforcement>;
/**
 * D14, D18. A player whose only choice is one sort of loot takes it without being asked.
 *
 * @generated from message rapsheet.games.duel.v1.TakeTile
 */
export type TakeTile = Message<"rapsheet.games.duel.v1.TakeTile"> & {
    /**
     * @generated from field: rapsheet.games.duel.v1.Tile tile = 1;
     */
    tile?: Tile | undefined;
    /**
     * Keep a business tile rather than cash it. Never set for loot.
     *
     * @generated from field: bool keep = 2;
     */
    keep: boolean;
};
/**
 * Describes the message rapsheet.games.duel.v1.TakeTile.
 * Use `create(TakeTileSchema)` to create a new message.
 */
export declare const TakeTileSchema: GenMessage<TakeTile>;
/**
 * D4. What the options left open is drawn here, the Shadow first.
 *
 * @generated from message rapsheet.games.duel.v1.DuelPrepared
 */
export type DuelPrepared = Message<"rapsheet.games.duel.v1.DuelPrepared"> & {
    /**
     * @generated from field: rapsheet.games.duel.v1.Shadow shadow = 1;
     */
    shadow: Shadow;
    /**
     * @generated from field: rapsheet.games.duel.v1.Recipe recipe = 2;
     */
    recipe: Recipe;
    /**
     * 0 if the Shadow walks.
     *
     * @generated from field: uint32 lair = 3;
     */
    lair: number;
};
/**
 * Describes the message rapsheet.games.duel.v1.DuelPrepared.
 * Use `create(DuelPreparedSchema)` to create a new message.
 */
export declare const DuelPreparedSchema: GenMessage<DuelPrepared>;
/**
 * D21.
 *
 * @generated from message rapsheet.games.duel.v1.HeadStartGiven
 */
export type HeadStartGiven = Message<"rapsheet.games.duel.v1.HeadStartGiven"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * @generated from field: rapsheet.games.duel.v1.HeadStart head_start = 2;
     */
    headStart?: HeadStart | undefined;
};
/**
 * Describes the message rapsheet.games.duel.v1.HeadStartGiven.
 * Use `create(HeadStartGivenSchema)` to create a new message.
 */
export declare const HeadStartGivenSchema: GenMessage<HeadStartGiven>;
/**
 * D7. In round 1 the start seat is drawn.
 *
 * @generated from message rapsheet.games.duel.v1.RoundStarted
 */
export type RoundStarted = Message<"rapsheet.games.duel.v1.RoundStarted"> & {
    /**
     * @generated from field: uint32 round = 1;
     */
    round: number;
    /**
     * @generated from field: uint32 start_seat = 2;
     */
    startSeat: number;
};
/**
 * Describes the message rapsheet.games.duel.v1.RoundStarted.
 * Use `create(RoundStartedSchema)` to create a new message.
 */
export declare const RoundStartedSchema: GenMessage<RoundStarted>;
/**
 * D6. Each tile brings its police. If the bag runs out, BagRefilled and a second deal follow.
 *
 * @generated from message rapsheet.games.duel.v1.TilesDealt
 */
export type TilesDealt = Message<"rapsheet.games.duel.v1.TilesDealt"> & {
    /**
     * In the order in which they were drawn.
     *
     * @generated from field: repeated rapsheet.games.duel.v1.Tile tiles = 1;
     */
    tiles: Tile[];
    /**
     * Where each of them went.
     *
     * @generated from field: repeated uint32 districts = 2;
     */
    districts: number[];
};
/**
 * Describes the message rapsheet.games.duel.v1.TilesDealt.
 * Use `create(TilesDealtSchema)` to create a new message.
 */
export declare const TilesDealtSchema: GenMessage<TilesDealt>;
/**
 * D6. The discards become the bag.
 *
 * @generated from message rapsheet.games.duel.v1.BagRefilled
 */
export type BagRefilled = Message<"rapsheet.games.duel.v1.BagRefilled"> & {
    /**
     * @generated from field: uint32 count = 1;
     */
    count: number;
};
/**
 * Describes the message rapsheet.games.duel.v1.BagRefilled.
 * Use `create(BagRefilledSchema)` to create a new message.
 */
export declare const BagRefilledSchema: GenMessage<BagRefilled>;
/**
 * D7.
 *
 * @generated from message rapsheet.games.duel.v1.DiceRolled
 */
export type DiceRolled = Message<"rapsheet.games.duel.v1.DiceRolled"> & {
    /**
     * @generated from field: repeated uint32 rolled = 1;
     */
    rolled: number[];
};
/**
 * Describes the message rapsheet.games.duel.v1.DiceRolled.
 * Use `create(DiceRolledSchema)` to create a new message.
 */
export declare const DiceRolledSchema: GenMessage<DiceRolled>;
/**
 * D8. The boss moves.
 *
 * @generated from message rapsheet.games.duel.v1.MovementDiePicked
 */
export type MovementDiePicked = Message<"rapsheet.games.duel.v1.MovementDiePicked"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * @generated from field: uint32 value = 2;
     */
    value: number;
    /**
     * Where the boss stops.
     *
     * @generated from field: uint32 space = 3;
     */
    space: number;
};
/**
 * Describes the message rapsheet.games.duel.v1.MovementDiePicked.
 * Use `create(MovementDiePickedSchema)` to create a new message.
 */
export declare const MovementDiePickedSchema: GenMessage<MovementDiePicked>;
/**
 * D8.
 *
 * @generated from message rapsheet.games.duel.v1.HenchmenPlaced
 */
export type HenchmenPlaced = Message<"rapsheet.games.duel.v1.HenchmenPlaced"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * Near, middle, far.
     *
     * @generated from field: repeated uint32 districts = 2;
     */
    districts: number[];
    /**
     * How many went to each. 0 where the supply had run out.
     *
     * @generated from field: repeated uint32 counts = 3;
     */
    counts: number[];
};
/**
 * Describes the message rapsheet.games.duel.v1.HenchmenPlaced.
 * Use `create(HenchmenPlacedSchema)` to create a new message.
 */
export declare const HenchmenPlacedSchema: GenMessage<HenchmenPlaced>;
/**
 * D9.
 *
 * @generated from message rapsheet.games.duel.v1.ActionDiePicked
 */
export type ActionDiePicked = Message<"rapsheet.games.duel.v1.ActionDiePicked"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * @generated from field: uint32 value = 2;
     */
    value: number;
    /**
     * With this die.
     *
     * @generated from field: uint32 wanted_level = 3;
     */
    wantedLevel: number;
};
/**
 * Describes the message rapsheet.games.duel.v1.ActionDiePicked.
 * Use `create(ActionDiePickedSchema)` to create a new message.
 */
export declare const ActionDiePickedSchema: GenMessage<ActionDiePicked>;
/**
 * D9. This event and each of the next four end a turn.
 *
 * @generated from message rapsheet.games.duel.v1.PolicemanAdded
 */
export type PolicemanAdded = Message<"rapsheet.games.duel.v1.PolicemanAdded"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * @generated from field: uint32 district = 2;
     */
    district: number;
};
/**
 * Describes the message rapsheet.games.duel.v1.PolicemanAdded.
 * Use `create(PolicemanAddedSchema)` to create a new message.
 */
export declare const PolicemanAddedSchema: GenMessage<PolicemanAdded>;
/**
 * @generated from message rapsheet.games.duel.v1.HenchmanMoved
 */
export type HenchmanMoved = Message<"rapsheet.games.duel.v1.HenchmanMoved"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * @generated from field: uint32 from_district = 2;
     */
    fromDistrict: number;
    /**
     * @generated from field: uint32 to_district = 3;
     */
    toDistrict: number;
};
/**
 * Describes the message rapsheet.games.duel.v1.HenchmanMoved.
 * Use `create(HenchmanMovedSchema)` to create a new message.
 */
export declare const HenchmanMovedSchema: GenMessage<HenchmanMoved>;
/**
 * @generated from message rapsheet.games.duel.v1.PieceRemoved
 */
export type PieceRemoved = Message<"rapsheet.games.duel.v1.PieceRemoved"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * @generated from field: uint32 district = 2;
     */
    district: number;
    /**
     * @generated from field: rapsheet.games.duel.v1.Party party = 3;
     */
    party: Party;
};
/**
 * Describes the message rapsheet.games.duel.v1.PieceRemoved.
 * Use `create(PieceRemovedSchema)` to create a new message.
 */
export declare const PieceRemovedSchema: GenMessage<PieceRemoved>;
/**
 * @generated from message rapsheet.games.duel.v1.HenchmenAdded
 */
export type HenchmenAdded = Message<"rapsheet.games.duel.v1.HenchmenAdded"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * @generated from field: uint32 district = 2;
     */
    district: number;
    /**
     * @generated from field: uint32 other_district = 3;
     */
    otherDistrict: number;
};
/**
 * Describes the message rapsheet.games.duel.v1.HenchmenAdded.
 * Use `create(HenchmenAddedSchema)` to create a new message.
 */
export declare const HenchmenAddedSchema: GenMessage<HenchmenAdded>;
/**
 * The action could not be carried out in full.
 *
 * @generated from message rapsheet.games.duel.v1.ActionSkipped
 */
export type ActionSkipped = Message<"rapsheet.games.duel.v1.ActionSkipped"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * The action die.
     *
     * @generated from field: uint32 value = 2;
     */
    value: number;
};
/**
 * Describes the message rapsheet.games.duel.v1.ActionSkipped.
 * Use `create(ActionSkippedSchema)` to create a new message.
 */
export declare const ActionSkippedSchema: GenMessage<ActionSkipped>;
/**
 * @generated from message rapsheet.games.duel.v1.PotionDrunk
 */
export type PotionDrunk = Message<"rapsheet.games.duel.v1.PotionDrunk"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * @generated from field: rapsheet.games.duel.v1.Recipe recipe = 2;
     */
    recipe: Recipe;
};
/**
 * Describes the message rapsheet.games.duel.v1.PotionDrunk.
 * Use `create(PotionDrunkSchema)` to create a new message.
 */
export declare const PotionDrunkSchema: GenMessage<PotionDrunk>;
/**
 * P4, P5.
 *
 * @generated from message rapsheet.games.duel.v1.DieAltered
 */
export type DieAltered = Message<"rapsheet.games.duel.v1.DieAltered"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * @generated from field: uint32 value = 2;
     */
    value: number;
    /**
     * @generated from field: uint32 new_value = 3;
     */
    newValue: number;
};
/**
 * Describes the message rapsheet.games.duel.v1.DieAltered.
 * Use `create(DieAlteredSchema)` to create a new message.
 */
export declare const DieAlteredSchema: GenMessage<DieAltered>;
/**
 * P6, S10.
 *
 * @generated from message rapsheet.games.duel.v1.DiceRerolled
 */
export type DiceRerolled = Message<"rapsheet.games.duel.v1.DiceRerolled"> & {
    /**
     * The unpicked dice that showed this were rolled (Chaos). 0: all of them were (Jinx).
     *
     * @generated from field: uint32 value = 1;
     */
    value: number;
    /**
     * @generated from field: repeated uint32 rolled = 2;
     */
    rolled: number[];
};
/**
 * Describes the message rapsheet.games.duel.v1.DiceRerolled.
 * Use `create(DiceRerolledSchema)` to create a new message.
 */
export declare const DiceRerolledSchema: GenMessage<DiceRerolled>;
/**
 * P7. Each tile is named with the district that it left.
 *
 * @generated from message rapsheet.games.duel.v1.TilesSwapped
 */
export type TilesSwapped = Message<"rapsheet.games.duel.v1.TilesSwapped"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * @generated from field: uint32 district = 2;
     */
    district: number;
    /**
     * @generated from field: rapsheet.games.duel.v1.Tile tile = 3;
     */
    tile?: Tile | undefined;
    /**
     * @generated from field: uint32 other_district = 4;
     */
    otherDistrict: number;
    /**
     * @generated from field: rapsheet.games.duel.v1.Tile other_tile = 5;
     */
    otherTile?: Tile | undefined;
};
/**
 * Describes the message rapsheet.games.duel.v1.TilesSwapped.
 * Use `create(TilesSwappedSchema)` to create a new message.
 */
export declare const TilesSwappedSchema: GenMessage<TilesSwapped>;
/**
 * P8. The tile goes to the discards, and TileConjured follows.
 *
 * @generated from message rapsheet.games.duel.v1.TileBanished
 */
export type TileBanished = Message<"rapsheet.games.duel.v1.TileBanished"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * @generated from field: uint32 district = 2;
     */
    district: number;
    /**
     * @generated from field: rapsheet.games.duel.v1.Tile tile = 3;
     */
    tile?: Tile | undefined;
};
/**
 * Describes the message rapsheet.games.duel.v1.TileBanished.
 * Use `create(TileBanishedSchema)` to create a new message.
 */
export declare const TileBanishedSchema: GenMessage<TileBanished>;
/**
 * P8. The tile is drawn from the bag, and brings no police.
 *
 * @generated from message rapsheet.games.duel.v1.TileConjured
 */
export type TileConjured = Message<"rapsheet.games.duel.v1.TileConjured"> & {
    /**
     * @generated from field: uint32 district = 1;
     */
    district: number;
    /**
     * @generated from field: rapsheet.games.duel.v1.Tile tile = 2;
     */
    tile?: Tile | undefined;
};
/**
 * Describes the message rapsheet.games.duel.v1.TileConjured.
 * Use `create(TileConjuredSchema)` to create a new message.
 */
export declare const TileConjuredSchema: GenMessage<TileConjured>;
/**
 * D10. A Shadow with a lair has no such event.
 *
 * @generated from message rapsheet.games.duel.v1.ShadowMoved
 */
export type ShadowMoved = Message<"rapsheet.games.duel.v1.ShadowMoved"> & {
    /**
     * The 13th die.
     *
     * @generated from field: uint32 value = 1;
     */
    value: number;
    /**
     * @generated from field: uint32 space = 2;
     */
    space: number;
};
/**
 * Describes the message rapsheet.games.duel.v1.ShadowMoved.
 * Use `create(ShadowMovedSchema)` to create a new message.
 */
export declare const ShadowMovedSchema: GenMessage<ShadowMoved>;
/**
 * D10, S1 to S13.
 *
 * @generated from message rapsheet.games.duel.v1.ShadowActed
 */
export type ShadowActed = Message<"rapsheet.games.duel.v1.ShadowActed"> & {
    /**
     * @generated from field: rapsheet.games.duel.v1.Shadow shadow = 1;
     */
    shadow: Shadow;
    /**
     * The 13th die.
     *
     * @generated from field: uint32 value = 2;
     */
    value: number;
    /**
     * @generated from field: repeated rapsheet.games.duel.v1.PieceChange pieces = 3;
     */
    pieces: PieceChange[];
    /**
     * What is added to each seat's wanted level. Empty if neither changes.
     *
     * @generated from field: repeated sint32 wanted_changes = 4;
     */
    wantedChanges: number[];
    /**
     * As in View.
     *
     * @generated from field: uint32 reversed_district = 5;
     */
    reversedDistrict: number;
    /**
     * @generated from field: uint32 lair_prize = 6;
     */
    lairPrize: number;
};
/**
 * Describes the message rapsheet.games.duel.v1.ShadowActed.
 * Use `create(ShadowActedSchema)` to create a new message.
 */
export declare const ShadowActedSchema: GenMessage<ShadowActed>;
/**
 * @generated from message rapsheet.games.duel.v1.PieceChange
 */
export type PieceChange = Message<"rapsheet.games.duel.v1.PieceChange"> & {
    /**
     * @generated from field: uint32 district = 1;
     */
    district: number;
    /**
     * @generated from field: rapsheet.games.duel.v1.Party party = 2;
     */
    party: Party;
    /**
     * Negative for pieces that leave the district.
     *
     * @generated from field: sint32 change = 3;
     */
    change: number;
};
/**
 * Describes the message rapsheet.games.duel.v1.PieceChange.
 * Use `create(PieceChangeSchema)` to create a new message.
 */
export declare const PieceChangeSchema: GenMessage<PieceChange>;
/**
 * D11. The seat with the lower level, if there is one, may now reinforce.
 *
 * @generated from message rapsheet.games.duel.v1.WantedLevelsCompared
 */
export type WantedLevelsCompared = Message<"rapsheet.games.duel.v1.WantedLevelsCompared"> & {
    /**
     * By seat.
     *
     * @generated from field: repeated uint32 levels = 1;
     */
    levels: number[];
};
/**
 * Describes the message rapsheet.games.duel.v1.WantedLevelsCompared.
 * Use `create(WantedLevelsComparedSchema)` to create a new message.
 */
export declare const WantedLevelsComparedSchema: GenMessage<WantedLevelsCompared>;
/**
 * @generated from message rapsheet.games.duel.v1.Reinforced
 */
export type Reinforced = Message<"rapsheet.games.duel.v1.Reinforced"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * @generated from field: uint32 district = 2;
     */
    district: number;
    /**
     * @generated from field: rapsheet.games.duel.v1.Party party = 3;
     */
    party: Party;
    /**
     * @generated from field: uint32 count = 4;
     */
    count: number;
};
/**
 * Describes the message rapsheet.games.duel.v1.Reinforced.
 * Use `create(ReinforcedSchema)` to create a new message.
 */
export declare const ReinforcedSchema: GenMessage<Reinforced>;
/**
 * @generated from message rapsheet.games.duel.v1.ReinforcementDeclined
 */
export type ReinforcementDeclined = Message<"rapsheet.games.duel.v1.ReinforcementDeclined"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
};
/**
 * Describes the message rapsheet.games.duel.v1.ReinforcementDeclined.
 * Use `create(ReinforcementDeclinedSchema)` to create a new message.
 */
export declare const ReinforcementDeclinedSchema: GenMessage<ReinforcementDeclined>;
/**
 * D13. Nobody ranks first alone, so everything in the district stays.
 *
 * @generated from message rapsheet.games.duel.v1.DistrictTied
 */
export type DistrictTied = Message<"rapsheet.games.duel.v1.DistrictTied"> & {
    /**
     * @generated from field: uint32 district = 1;
     */
    district: number;
    /**
     * The pieces of seat 0, seat 1 and the police. All 0 for an empty district.
     *
     * @generated from field: repeated uint32 pieces = 2;
     */
    pieces: number[];
};
/**
 * Describes the message rapsheet.games.duel.v1.DistrictTied.
 * Use `create(DistrictTiedSchema)` to create a new message.
 */
export declare const DistrictTiedSchema: GenMessage<DistrictTied>;
/**
 * D12 to D16. The district's pieces go back; its tiles are taken or discarded next.
 *
 * @generated from message rapsheet.games.duel.v1.DistrictSettled
 */
export type DistrictSettled = Message<"rapsheet.games.duel.v1.DistrictSettled"> & {
    /**
     * @generated from field: uint32 district = 1;
     */
    district: number;
    /**
     * The pieces of seat 0, seat 1 and the police.
     *
     * @generated from field: repeated uint32 pieces = 2;
     */
    pieces: number[];
    /**
     * First place and, unless they tie, the other parties that have pieces. In this order they take
     * a tile each, while there are any.
     *
     * @generated from field: repeated rapsheet.games.duel.v1.Party ranking = 3;
     */
    ranking: Party[];
    /**
     * Whether first place took a potion. One that the police take leaves the game.
     *
     * @generated from field: bool potion = 4;
     */
    potion: boolean;
};
/**
 * Describes the message rapsheet.games.duel.v1.DistrictSettled.
 * Use `create(DistrictSettledSchema)` to create a new message.
 */
export declare const DistrictSettledSchema: GenMessage<DistrictSettled>;
/**
 * D14, D17, D18. A tile that is not kept goes to the discards; for a player, PointsScored follows.
 *
 * @generated from message rapsheet.games.duel.v1.TileTaken
 */
export type TileTaken = Message<"rapsheet.games.duel.v1.TileTaken"> & {
    /**
     * @generated from field: uint32 district = 1;
     */
    district: number;
    /**
     * @generated from field: rapsheet.games.duel.v1.Party party = 2;
     */
    party: Party;
    /**
     * @generated from field: rapsheet.games.duel.v1.Tile tile = 3;
     */
    tile?: Tile | undefined;
    /**
     * @generated from field: bool kept = 4;
     */
    kept: boolean;
};
/**
 * Describes the message rapsheet.games.duel.v1.TileTaken.
 * Use `create(TileTakenSchema)` to create a new message.
 */
export declare const TileTakenSchema: GenMessage<TileTaken>;
/**
 * D16. Nobody took these.
 *
 * @generated from message rapsheet.games.duel.v1.TilesDiscarded
 */
export type TilesDiscarded = Message<"rapsheet.games.duel.v1.TilesDiscarded"> & {
    /**
     * @generated from field: uint32 district = 1;
     */
    district: number;
    /**
     * @generated from field: repeated rapsheet.games.duel.v1.Tile tiles = 2;
     */
    tiles: Tile[];
};
/**
 * Describes the message rapsheet.games.duel.v1.TilesDiscarded.
 * Use `create(TilesDiscardedSchema)` to create a new message.
 */
export declare const TilesDiscardedSchema: GenMessage<TilesDiscarded>;
/**
 * @generated from message rapsheet.games.duel.v1.PointsScored
 */
export type PointsScored = Message<"rapsheet.games.duel.v1.PointsScored"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * @generated from field: uint32 points = 2;
     */
    points: number;
    /**
     * @generated from field: rapsheet.games.duel.v1.Source source = 3;
     */
    source: Source;
    /**
     * The seat's score with these points.
     *
     * @generated from field: uint32 score = 4;
     */
    score: number;
};
/**
 * Describes the message rapsheet.games.duel.v1.PointsScored.
 * Use `create(PointsScoredSchema)` to create a new message.
 */
export declare const PointsScoredSchema: GenMessage<PointsScored>;
/**
 * D19. One for each business; that for smuggling ends the play.
 *
 * @generated from message rapsheet.games.duel.v1.BusinessScored
 */
export type BusinessScored = Message<"rapsheet.games.duel.v1.BusinessScored"> & {
    /**
     * @generated from field: rapsheet.games.duel.v1.TileKind business = 1;
     */
    business: TileKind;
    /**
     * By seat.
     *
     * @generated from field: repeated uint32 kept = 2;
     */
    kept: number[];
    /**
     * Who scores. Absent on a tie.
     *
     * @generated from field: optional uint32 seat = 3;
     */
    seat?: number | undefined;
    /**
     * @generated from field: uint32 points = 4;
     */
    points: number;
    /**
     * @generated from field: bool monopoly = 5;
     */
    monopoly: boolean;
};
/**
 * Describes the message rapsheet.games.duel.v1.BusinessScored.
 * Use `create(BusinessScoredSchema)` to create a new message.
 */
export declare const BusinessScoredSchema: GenMessage<BusinessScored>;
/**
 * D21. Only in a scenario, when it is played out or resigned.
 *
 * @generated from message rapsheet.games.duel.v1.ObjectiveJudged
 */
export type ObjectiveJudged = Message<"rapsheet.games.duel.v1.ObjectiveJudged"> & {
    /**
     * @generated from field: string scenario = 1;
     */
    scenario: string;
    /**
     * @generated from field: bool met = 2;
     */
    met: boolean;
};
/**
 * Describes the message rapsheet.games.duel.v1.ObjectiveJudged.
 * Use `create(ObjectiveJudgedSchema)` to create a new message.
 */
export declare const ObjectiveJudgedSchema: GenMessage<ObjectiveJudged>;
/**
 * Whose a piece is: a player's henchman, or a policeman.
 *
 * @generated from enum rapsheet.games.duel.v1.Party
 */
export declare enum Party {
    /**
     * @generated from enum value: PARTY_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * @generated from enum value: PARTY_SEAT_0 = 1;
     */
    SEAT_0 = 1,
    /**
     * @generated from enum value: PARTY_SEAT_1 = 2;
     */
    SEAT_1 = 2,
    /**
     * @generated from enum value: PARTY_POLICE = 3;
     */
    POLICE = 3
}
/**
 * Describes the enum rapsheet.games.duel.v1.Party.
 */
export declare const PartySchema: GenEnum<Party>;
/**
 * The first three are the businesses.
 *
 * @generated from enum rapsheet.games.duel.v1.TileKind
 */
export declare enum TileKind {
    /**
     * @generated from enum value: TILE_KIND_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * @generated from enum value: TILE_KIND_GAMBLING = 1;
     */
    GAMBLING = 1,
    /**
     * @generated from enum value: TILE_KIND_WEAPONS = 2;
     */
    WEAPONS = 2,
    /**
     * @generated from enum value: TILE_KIND_SMUGGLING = 3;
     */
    SMUGGLING = 3,
    /**
     * @generated from enum value: TILE_KIND_LOOT = 4;
     */
    LOOT = 4
}
/**
 * Describes the enum rapsheet.games.duel.v1.TileKind.
 */
export declare const TileKindSchema: GenEnum<TileKind>;
/**
 * Numbered as rules S1 to S13. A walking Shadow moves first, and acts on the line where it stops.
 *
 * @generated from enum rapsheet.games.duel.v1.Shadow
 */
export declare enum Shadow {
    /**
     * @generated from enum value: SHADOW_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * Adds a policeman to each district of the line.
     *
     * @generated from enum value: SHADOW_INFORMER = 1;
     */
    INFORMER = 1,
    /**
     * Removes all police from the near district, and one from each of the other two.
     *
     * @generated from enum value: SHADOW_BRIBER = 2;
     */
    BRIBER = 2,
    /**
     * Takes a henchman of each player from each district of the line.
     *
     * @generated from enum value: SHADOW_REAPER = 3;
     */
    REAPER = 3,
    /**
     * Takes a piece from the sole leader of each district of the line.
     *
     * @generated from enum value: SHADOW_AVENGER = 4;
     */
    AVENGER = 4,
    /**
     * Gives a henchman to the player who has fewer, in each district of the line.
     *
     * @generated from enum value: SHADOW_PATRON = 5;
     */
    PATRON = 5,
    /**
     * Exchanges all pieces between the near and the far district.
     *
     * @generated from enum value: SHADOW_SHIFTER = 6;
     */
    SHIFTER = 6,
    /**
     * Makes the near district rank in reverse this round.
     *
     * @generated from enum value: SHADOW_TRICKSTER = 7;
     */
    TRICKSTER = 7,
    /**
     * Adds the 13th die to the wanted level of the player with more henchmen in the line.
     *
     * @generated from enum value: SHADOW_SNITCH = 8;
     */
    SNITCH = 8,
    /**
     * Strikes the highest action die of whoever outnumbers the other player in the near district.
     *
     * @generated from enum value: SHADOW_FORGER = 9;
     */
    FORGER = 9,
    /**
     * Adds two police to the near district. A boss who stops on its side rerolls the unpicked dice.
     *
     * @generated from enum value: SHADOW_JINX = 10;
     */
    JINX = 10,
    /**
     * Stays in its lair, and adds as many police there as the 13th die shows.
     *
     * @generated from enum value: SHADOW_COMMISSIONER = 11;
     */
    COMMISSIONER = 11,
    /**
     * Stays in its lair, and pays the 13th die to a player who takes first place there.
     *
     * @generated from enum value: SHADOW_FENCE = 12;
     */
    FENCE = 12,
    /**
     * Stays in its lair, and lowers wanted levels by two a henchman there, up to the 13th die.
     *
     * @generated from enum value: SHADOW_LAWYER = 13;
     */
    LAWYER = 13
}
/**
 * Describes the enum rapsheet.games.duel.v1.Shadow.
 */
export declare const ShadowSchema: GenEnum<Shadow>;
/**
 * What every potion of one game does. Numbered as rules P1 to P9.
 *
 * @generated from enum rapsheet.games.duel.v1.Recipe
 */
export declare enum Recipe {
    /**
     * @generated from enum value: RECIPE_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * Place 1, 2, 3 this turn.
     *
     * @generated from enum value: RECIPE_REVERSAL = 1;
     */
    REVERSAL = 1,
    /**
     * Place 1, 4, 1 this turn.
     *
     * @generated from enum value: RECIPE_AMBUSH = 2;
     */
    AMBUSH = 2,
    /**
     * Place 3, 3, 2 this turn.
     *
     * @generated from enum value: RECIPE_SWARM = 3;
     */
    SWARM = 3,
    /**
     * Turn a die over: AlterDie.
     *
     * @generated from enum value: RECIPE_MIRROR = 4;
     */
    MIRROR = 4,
    /**
     * Raise or lower a die by 1: AlterDie.
     *
     * @generated from enum value: RECIPE_NUDGE = 5;
     */
    NUDGE = 5,
    /**
     * Roll all dice of one value again: RerollDice.
     *
     * @generated from enum value: RECIPE_CHAOS = 6;
     */
    CHAOS = 6,
    /**
     * Swap two tiles: SwapTiles.
     *
     * @generated from enum value: RECIPE_SWITCH = 7;
     */
    SWITCH = 7,
    /**
     * Replace a tile with one from the bag: ReplaceTile.
     *
     * @generated from enum value: RECIPE_CONJURE = 8;
     */
    CONJURE = 8,
    /**
     * Score 1 point for each district that you alone lead, at most 3.
     *
     * @generated from enum value: RECIPE_TRIBUTE = 9;
     */
    TRIBUTE = 9
}
/**
 * Describes the enum rapsheet.games.duel.v1.Recipe.
 */
export declare const RecipeSchema: GenEnum<Recipe>;
/**
 * What happens next. Where moves are named, the view's `seat` decides. The other phases pass by
 * themselves, so they show only in a view from the middle of a command.
 *
 * @generated from enum rapsheet.games.duel.v1.Phase
 */
export declare enum Phase {
    /**
     * @generated from enum value: PHASE_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * @generated from enum value: PHASE_PREPARING = 1;
     */
    PREPARING = 1,
    /**
     * @generated from enum value: PHASE_NEW_ROUND = 2;
     */
    NEW_ROUND = 2,
    /**
     * @generated from enum value: PHASE_DEALING = 3;
     */
    DEALING = 3,
    /**
     * PickDie or DrinkPotion.
     *
     * @generated from enum value: PHASE_MOVEMENT_DIE = 4;
     */
    MOVEMENT_DIE = 4,
    /**
     * @generated from enum value: PHASE_PLACING = 5;
     */
    PLACING = 5,
    /**
     * @generated from enum value: PHASE_JINXED = 6;
     */
    JINXED = 6,
    /**
     * PickDie or DrinkPotion.
     *
     * @generated from enum value: PHASE_ACTION_DIE = 7;
     */
    ACTION_DIE = 7,
    /**
     * By the seat's last action die: AddPoliceman, MoveHenchman, RemovePiece or AddHenchmen.
     *
     * @generated from enum value: PHASE_ACTION = 8;
     */
    ACTION = 8,
    /**
     * By the recipe: AlterDie, RerollDice, SwapTiles or ReplaceTile.
     *
     * @generated from enum value: PHASE_POTION = 9;
     */
    POTION = 9,
    /**
     * @generated from enum value: PHASE_CONJURING = 10;
     */
    CONJURING = 10,
    /**
     * @generated from enum value: PHASE_SHADOW_MOVE = 11;
     */
    SHADOW_MOVE = 11,
    /**
     * @generated from enum value: PHASE_SHADOW_ACTION = 12;
     */
    SHADOW_ACTION = 12,
    /**
     * @generated from enum value: PHASE_WANTED_LEVELS = 13;
     */
    WANTED_LEVELS = 13,
    /**
     * Reinforce or DeclineReinforcement.
     *
     * @generated from enum value: PHASE_REINFORCEMENT = 14;
     */
    REINFORCEMENT = 14,
    /**
     * @generated from enum value: PHASE_RANKING = 15;
     */
    RANKING = 15,
    /**
     * TakeTile, from the view's `district`.
     *
     * @generated from enum value: PHASE_TILES = 16;
     */
    TILES = 16,
    /**
     * @generated from enum value: PHASE_BONUSES = 17;
     */
    BONUSES = 17,
    /**
     * Played to the end. A game that ends early, as by resignation, keeps the phase that it had.
     *
     * @generated from enum value: PHASE_OVER = 18;
     */
    OVER = 18
}
/**
 * Describes the enum rapsheet.games.duel.v1.Phase.
 */
export declare const PhaseSchema: GenEnum<Phase>;
/**
 * @generated from enum rapsheet.games.duel.v1.Source
 */
export declare enum Source {
    /**
     * @generated from enum value: SOURCE_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * @generated from enum value: SOURCE_LOOT = 1;
     */
    LOOT = 1,
    /**
     * @generated from enum value: SOURCE_CASHED_TILE = 2;
     */
    CASHED_TILE = 2,
    /**
     * @generated from enum value: SOURCE_TRIBUTE = 3;
     */
    TRIBUTE = 3,
    /**
     * @generated from enum value: SOURCE_FENCE = 4;
     */
    FENCE = 4
}
/**
 * Describes the enum rapsheet.games.duel.v1.Source.
 */
export declare const SourceSchema: GenEnum<Source>;

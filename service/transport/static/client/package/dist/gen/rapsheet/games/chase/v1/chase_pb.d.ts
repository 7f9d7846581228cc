import type { GenEnum, GenFile, GenMessage } from "@bufbuild/protobuf/codegenv2";
import type { Message } from "@bufbuild/protobuf";
/**
 * Describes the file rapsheet/games/chase/v1/chase.proto.
 */
export declare const file_rapsheet_games_chase_v1_chase: GenFile;
/**
 * @generated from message rapsheet.games.chase.v1.Options
 */
export type Options = Message<"rapsheet.games.chase.v1.Options"> & {
    /**
     * Ede escapes after this many rounds (C26). At most 1,000. 0 means 300.
     *
     * @generated from field: uint32 max_rounds = 1;
     */
    maxRounds: number;
};
/**
 * Describes the message rapsheet.games.chase.v1.Options.
 * Use `create(OptionsSchema)` to create a new message.
 */
export declare const OptionsSchema: GenMessage<Options>;
/**
 * A city and a mix of news cards.
 *
 * @generated from message rapsheet.games.chase.v1.Content
 */
export type Content = Message<"rapsheet.games.chase.v1.Content"> & {
    /**
     * The first start in this list is seat 0's, the second seat 1's, and so on.
     *
     * @generated from field: repeated rapsheet.games.chase.v1.Space spaces = 1;
     */
    spaces: Space[];
    /**
     * @generated from field: repeated rapsheet.games.chase.v1.Street streets = 2;
     */
    streets: Street[];
    /**
     * @generated from field: repeated rapsheet.games.chase.v1.News news = 3;
     */
    news: News[];
};
/**
 * Describes the message rapsheet.games.chase.v1.Content.
 * Use `create(ContentSchema)` to create a new message.
 */
export declare const ContentSchema: GenMessage<Content>;
/**
 * @generated from message rapsheet.games.chase.v1.Space
 */
export type Space = Message<"rapsheet.games.chase.v1.Space"> & {
    /**
     * Words joined by hyphens, such as `red-bank` or `high-street-7`. Descriptions spell it out.
     *
     * @generated from field: string id = 1;
     */
    id: string;
    /**
     * Unspecified means plain.
     *
     * @generated from field: rapsheet.games.chase.v1.SpaceKind kind = 2;
     */
    kind: SpaceKind;
    /**
     * Where to draw it, in any unit, from 0 to 10,000; y grows downwards. In the built-in city,
     * neighbours are 1 apart, side by side or one above the other.
     *
     * @generated from field: uint32 x = 3;
     */
    x: number;
    /**
     * @generated from field: uint32 y = 4;
     */
    y: number;
    /**
     * Only a scene has a building and a colour.
     *
     * @generated from field: rapsheet.games.chase.v1.Building building = 5;
     */
    building: Building;
    /**
     * @generated from field: rapsheet.games.chase.v1.Colour colour = 6;
     */
    colour: Colour;
    /**
     * Where there is room, one step away, to draw a building or a label. May be left out.
     *
     * @generated from field: rapsheet.games.chase.v1.Side side = 7;
     */
    side: Side;
};
/**
 * Describes the message rapsheet.games.chase.v1.Space.
 * Use `create(SpaceSchema)` to create a new message.
 */
export declare const SpaceSchema: GenMessage<Space>;
/**
 * A run of spaces, each joined to the next. Streets meet where they name the same space.
 *
 * @generated from message rapsheet.games.chase.v1.Street
 */
export type Street = Message<"rapsheet.games.chase.v1.Street"> & {
    /**
     * @generated from field: repeated string spaces = 1;
     */
    spaces: string[];
    /**
     * Driven only from first to last. The first and the last are its junctions, and no part of it.
     *
     * @generated from field: bool one_way = 2;
     */
    oneWay: boolean;
};
/**
 * Describes the message rapsheet.games.chase.v1.Street.
 * Use `create(StreetSchema)` to create a new message.
 */
export declare const StreetSchema: GenMessage<Street>;
/**
 * Some identical cards of the news pile. The first three fields are those of a `Card`.
 *
 * @generated from message rapsheet.games.chase.v1.News
 */
export type News = Message<"rapsheet.games.chase.v1.News"> & {
    /**
     * @generated from field: rapsheet.games.chase.v1.CardKind kind = 1;
     */
    kind: CardKind;
    /**
     * @generated from field: uint32 steps = 2;
     */
    steps: number;
    /**
     * @generated from field: string target = 3;
     */
    target: string;
    /**
     * How many. Absent means 1.
     *
     * @generated from field: optional uint32 count = 4;
     */
    count?: number | undefined;
};
/**
 * Describes the message rapsheet.games.chase.v1.News.
 * Use `create(NewsSchema)` to create a new message.
 */
export declare const NewsSchema: GenMessage<News>;
/**
 * @generated from message rapsheet.games.chase.v1.Card
 */
export type Card = Message<"rapsheet.games.chase.v1.Card"> & {
    /**
     * @generated from field: rapsheet.games.chase.v1.CardKind kind = 1;
     */
    kind: CardKind;
    /**
     * What a fingerprint or a blue light adds to a roll. 0 for other cards.
     *
     * @generated from field: uint32 steps = 2;
     */
    steps: number;
    /**
     * Where a driving order sends the car. Empty for other cards.
     *
     * @generated from field: string target = 3;
     */
    target: string;
};
/**
 * Describes the message rapsheet.games.chase.v1.Card.
 * Use `create(CardSchema)` to create a new message.
 */
export declare const CardSchema: GenMessage<Card>;
/**
 * @generated from message rapsheet.games.chase.v1.View
 */
export type View = Message<"rapsheet.games.chase.v1.View"> & {
    /**
     * By seat.
     *
     * @generated from field: repeated rapsheet.games.chase.v1.Player players = 1;
     */
    players: Player[];
    /**
     * Counted from 1. 0 until the first turn begins.
     *
     * @generated from field: uint32 round = 2;
     */
    round: number;
    /**
     * Whose turn it is. At a pub prompt, the game waits for another seat. Absent in round 0.
     *
     * @generated from field: optional uint32 turn = 3;
     */
    turn?: number | undefined;
    /**
     * Unspecified if no seat is being asked anything.
     *
     * @generated from field: rapsheet.games.chase.v1.Decision decision = 4;
     */
    decision: Decision;
    /**
     * The latest roll of this turn, or 0.
     *
     * @generated from field: uint32 roll = 5;
     */
    roll: number;
    /**
     * The cards that show. Unspecified until the first of their kind is turned up.
     *
     * @generated from field: rapsheet.games.chase.v1.Building building = 6;
     */
    building: Building;
    /**
     * @generated from field: rapsheet.games.chase.v1.Colour van = 7;
     */
    van: Colour;
    /**
     * The scene that they point to. Ede is there, unless `pub_owner` is set. Empty until both show.
     *
     * @generated from field: string scene = 8;
     */
    scene: string;
    /**
     * Present while Ede is in the pub: he returns before this seat's next turn.
     *
     * @generated from field: optional uint32 pub_owner = 9;
     */
    pubOwner?: number | undefined;
    /**
     * How many more times he can change scene, from 25 down.
     *
     * @generated from field: uint32 changes_left = 10;
     */
    changesLeft: number;
    /**
     * The spaces that are barred, sorted.
     *
     * @generated from field: repeated string barriers = 11;
     */
    barriers: string[];
    /**
     * @generated from field: uint32 barriers_in_depot = 12;
     */
    barriersInDepot: number;
    /**
     * The escape routes that were announced in this turn.
     *
     * @generated from field: repeated uint32 routes = 13;
     */
    routes: number[];
    /**
     * How many cards each face-down pile holds.
     *
     * @generated from field: uint32 building_pile = 14;
     */
    buildingPile: number;
    /**
     * @generated from field: uint32 van_pile = 15;
     */
    vanPile: number;
    /**
     * @generated from field: uint32 news_pile = 16;
     */
    newsPile: number;
    /**
     * @generated from field: uint32 news_discards = 17;
     */
    newsDiscards: number;
    /**
     * Present once Ede is caught.
     *
     * @generated from field: optional uint32 arrested_by = 18;
     */
    arrestedBy?: number | undefined;
};
/**
 * Describes the message rapsheet.games.chase.v1.View.
 * Use `create(ViewSchema)` to create a new message.
 */
export declare const ViewSchema: GenMessage<View>;
/**
 * @generated from message rapsheet.games.chase.v1.Player
 */
export type Player = Message<"rapsheet.games.chase.v1.Player"> & {
    /**
     * Where the car stands. Empty once the player has resigned.
     *
     * @generated from field: string space = 1;
     */
    space: string;
    /**
     * @generated from field: uint32 card_count = 2;
     */
    cardCount: number;
    /**
     * Sorted. Empty unless the reader may see them.
     *
     * @generated from field: repeated rapsheet.games.chase.v1.Card cards = 3;
     */
    cards: Card[];
};
/**
 * Describes the message rapsheet.games.chase.v1.Player.
 * Use `create(PlayerSchema)` to create a new message.
 */
export declare const PlayerSchema: GenMessage<Player>;
/**
 * @generated from message rapsheet.games.chase.v1.Drive
 */
export type Drive = Message<"rapsheet.games.chase.v1.Drive"> & {
    /**
     * @generated from field: string destination = 1;
     */
    destination: string;
    /**
     * A fingerprint or a blue light to add to the roll (C15). Absent for none.
     *
     * @generated from field: rapsheet.games.chase.v1.Card card = 2;
     */
    card?: Card | undefined;
};
/**
 * Describes the message rapsheet.games.chase.v1.Drive.
 * Use `create(DriveSchema)` to create a new message.
 */
export declare const DriveSchema: GenMessage<Drive>;
/**
 * Reverses out of a barred one-way street (C19).
 *
 * @generated from message rapsheet.games.chase.v1.BackOut
 */
export type BackOut = Message<"rapsheet.games.chase.v1.BackOut"> & {
    /**
     * @generated from field: string destination = 1;
     */
    destination: string;
    /**
     * A blue light. Absent for none.
     *
     * @generated from field: rapsheet.games.chase.v1.Card card = 2;
     */
    card?: Card | undefined;
};
/**
 * Describes the message rapsheet.games.chase.v1.BackOut.
 * Use `create(BackOutSchema)` to create a new message.
 */
export declare const BackOutSchema: GenMessage<BackOut>;
/**
 * Legal only for a car that cannot move without a card.
 *
 * @generated from message rapsheet.games.chase.v1.Stay
 */
export type Stay = Message<"rapsheet.games.chase.v1.Stay"> & {};
/**
 * Describes the message rapsheet.games.chase.v1.Stay.
 * Use `create(StaySchema)` to create a new message.
 */
export declare const StaySchema: GenMessage<Stay>;
/**
 * @generated from message rapsheet.games.chase.v1.PlaceBarrier
 */
export type PlaceBarrier = Message<"rapsheet.games.chase.v1.PlaceBarrier"> & {
    /**
     * @generated from field: string space = 1;
     */
    space: string;
};
/**
 * Describes the message rapsheet.games.chase.v1.PlaceBarrier.
 * Use `create(PlaceBarrierSchema)` to create a new message.
 */
export declare const PlaceBarrierSchema: GenMessage<PlaceBarrier>;
/**
 * @generated from message rapsheet.games.chase.v1.RemoveBarrier
 */
export type RemoveBarrier = Message<"rapsheet.games.chase.v1.RemoveBarrier"> & {
    /**
     * @generated from field: string space = 1;
     */
    space: string;
};
/**
 * Describes the message rapsheet.games.chase.v1.RemoveBarrier.
 * Use `create(RemoveBarrierSchema)` to create a new message.
 */
export declare const RemoveBarrierSchema: GenMessage<RemoveBarrier>;
/**
 * @generated from message rapsheet.games.chase.v1.DeclineBarrier
 */
export type DeclineBarrier = Message<"rapsheet.games.chase.v1.DeclineBarrier"> & {};
/**
 * Describes the message rapsheet.games.chase.v1.DeclineBarrier.
 * Use `create(DeclineBarrierSchema)` to create a new message.
 */
export declare const DeclineBarrierSchema: GenMessage<DeclineBarrier>;
/**
 * @generated from message rapsheet.games.chase.v1.AnnounceArrest
 */
export type AnnounceArrest = Message<"rapsheet.games.chase.v1.AnnounceArrest"> & {
    /**
     * Distinct numbers from 1 to 6, in rising order. Each after the first spends a reinforcement.
     *
     * @generated from field: repeated uint32 routes = 1;
     */
    routes: number[];
};
/**
 * Describes the message rapsheet.games.chase.v1.AnnounceArrest.
 * Use `create(AnnounceArrestSchema)` to create a new message.
 */
export declare const AnnounceArrestSchema: GenMessage<AnnounceArrest>;
/**
 * @generated from message rapsheet.games.chase.v1.PlayPub
 */
export type PlayPub = Message<"rapsheet.games.chase.v1.PlayPub"> & {};
/**
 * Describes the message rapsheet.games.chase.v1.PlayPub.
 * Use `create(PlayPubSchema)` to create a new message.
 */
export declare const PlayPubSchema: GenMessage<PlayPub>;
/**
 * @generated from message rapsheet.games.chase.v1.DeclinePub
 */
export type DeclinePub = Message<"rapsheet.games.chase.v1.DeclinePub"> & {};
/**
 * Describes the message rapsheet.games.chase.v1.DeclinePub.
 * Use `create(DeclinePubSchema)` to create a new message.
 */
export declare const DeclinePubSchema: GenMessage<DeclinePub>;
/**
 * @generated from message rapsheet.games.chase.v1.DieRolled
 */
export type DieRolled = Message<"rapsheet.games.chase.v1.DieRolled"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * One die.
     *
     * @generated from field: repeated uint32 rolled = 2;
     */
    rolled: number[];
    /**
     * @generated from field: rapsheet.games.chase.v1.Purpose purpose = 3;
     */
    purpose: Purpose;
};
/**
 * Describes the message rapsheet.games.chase.v1.DieRolled.
 * Use `create(DieRolledSchema)` to create a new message.
 */
export declare const DieRolledSchema: GenMessage<DieRolled>;
/**
 * @generated from message rapsheet.games.chase.v1.StarterChosen
 */
export type StarterChosen = Message<"rapsheet.games.chase.v1.StarterChosen"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
};
/**
 * Describes the message rapsheet.games.chase.v1.StarterChosen.
 * Use `create(StarterChosenSchema)` to create a new message.
 */
export declare const StarterChosenSchema: GenMessage<StarterChosen>;
/**
 * @generated from message rapsheet.games.chase.v1.CarDriven
 */
export type CarDriven = Message<"rapsheet.games.chase.v1.CarDriven"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * Every space from the origin to the destination, both included.
     *
     * @generated from field: repeated string route = 2;
     */
    route: string[];
    /**
     * The card that was played, if any.
     *
     * @generated from field: rapsheet.games.chase.v1.Card card = 3;
     */
    card?: Card | undefined;
};
/**
 * Describes the message rapsheet.games.chase.v1.CarDriven.
 * Use `create(CarDrivenSchema)` to create a new message.
 */
export declare const CarDrivenSchema: GenMessage<CarDriven>;
/**
 * The turn begins without a roll: a barrier stands ahead in the car's one-way street.
 *
 * @generated from message rapsheet.games.chase.v1.CarTrapped
 */
export type CarTrapped = Message<"rapsheet.games.chase.v1.CarTrapped"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
};
/**
 * Describes the message rapsheet.games.chase.v1.CarTrapped.
 * Use `create(CarTrappedSchema)` to create a new message.
 */
export declare const CarTrappedSchema: GenMessage<CarTrapped>;
/**
 * @generated from message rapsheet.games.chase.v1.CarBackedOut
 */
export type CarBackedOut = Message<"rapsheet.games.chase.v1.CarBackedOut"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * Every space from the origin to the destination, both included.
     *
     * @generated from field: repeated string route = 2;
     */
    route: string[];
    /**
     * The blue light that was played, if any.
     *
     * @generated from field: rapsheet.games.chase.v1.Card card = 3;
     */
    card?: Card | undefined;
};
/**
 * Describes the message rapsheet.games.chase.v1.CarBackedOut.
 * Use `create(CarBackedOutSchema)` to create a new message.
 */
export declare const CarBackedOutSchema: GenMessage<CarBackedOut>;
/**
 * @generated from message rapsheet.games.chase.v1.CarStayed
 */
export type CarStayed = Message<"rapsheet.games.chase.v1.CarStayed"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
};
/**
 * Describes the message rapsheet.games.chase.v1.CarStayed.
 * Use `create(CarStayedSchema)` to create a new message.
 */
export declare const CarStayedSchema: GenMessage<CarStayed>;
/**
 * A driving order lifted the car to its target.
 *
 * @generated from message rapsheet.games.chase.v1.CarDispatched
 */
export type CarDispatched = Message<"rapsheet.games.chase.v1.CarDispatched"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * @generated from field: string destination = 2;
     */
    destination: string;
};
/**
 * Describes the message rapsheet.games.chase.v1.CarDispatched.
 * Use `create(CarDispatchedSchema)` to create a new message.
 */
export declare const CarDispatchedSchema: GenMessage<CarDispatched>;
/**
 * The player resigned. Their cards go to the discards face down.
 *
 * @generated from message rapsheet.games.chase.v1.CarWithdrawn
 */
export type CarWithdrawn = Message<"rapsheet.games.chase.v1.CarWithdrawn"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * @generated from field: uint32 cards_discarded = 2;
     */
    cardsDiscarded: number;
};
/**
 * Describes the message rapsheet.games.chase.v1.CarWithdrawn.
 * Use `create(CarWithdrawnSchema)` to create a new message.
 */
export declare const CarWithdrawnSchema: GenMessage<CarWithdrawn>;
/**
 * @generated from message rapsheet.games.chase.v1.BuildingTurnedUp
 */
export type BuildingTurnedUp = Message<"rapsheet.games.chase.v1.BuildingTurnedUp"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * @generated from field: rapsheet.games.chase.v1.Building building = 2;
     */
    building: Building;
};
/**
 * Describes the message rapsheet.games.chase.v1.BuildingTurnedUp.
 * Use `create(BuildingTurnedUpSchema)` to create a new message.
 */
export declare const BuildingTurnedUpSchema: GenMessage<BuildingTurnedUp>;
/**
 * @generated from message rapsheet.games.chase.v1.VanTurnedUp
 */
export type VanTurnedUp = Message<"rapsheet.games.chase.v1.VanTurnedUp"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * @generated from field: rapsheet.games.chase.v1.Colour van = 2;
     */
    van: Colour;
};
/**
 * Describes the message rapsheet.games.chase.v1.VanTurnedUp.
 * Use `create(VanTurnedUpSchema)` to create a new message.
 */
export declare const VanTurnedUpSchema: GenMessage<VanTurnedUp>;
/**
 * @generated from message rapsheet.games.chase.v1.EdeAppeared
 */
export type EdeAppeared = Message<"rapsheet.games.chase.v1.EdeAppeared"> & {
    /**
     * @generated from field: string scene = 1;
     */
    scene: string;
};
/**
 * Describes the message rapsheet.games.chase.v1.EdeAppeared.
 * Use `create(EdeAppearedSchema)` to create a new message.
 */
export declare const EdeAppearedSchema: GenMessage<EdeAppeared>;
/**
 * If he is in the pub he stays there, and this is the scene that he will return to.
 *
 * @generated from message rapsheet.games.chase.v1.SceneChanged
 */
export type SceneChanged = Message<"rapsheet.games.chase.v1.SceneChanged"> & {
    /**
     * @generated from field: string scene = 1;
     */
    scene: string;
    /**
     * @generated from field: uint32 changes_left = 2;
     */
    changesLeft: number;
};
/**
 * Describes the message rapsheet.games.chase.v1.SceneChanged.
 * Use `create(SceneChangedSchema)` to create a new message.
 */
export declare const SceneChangedSchema: GenMessage<SceneChanged>;
/**
 * @generated from message rapsheet.games.chase.v1.NewsDrawn
 */
export type NewsDrawn = Message<"rapsheet.games.chase.v1.NewsDrawn"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * If it is kept, only that seat sees it before the game ends.
     *
     * @generated from field: rapsheet.games.chase.v1.Card card = 2;
     */
    card?: Card | undefined;
    /**
     * @generated from field: bool kept = 3;
     */
    kept: boolean;
};
/**
 * Describes the message rapsheet.games.chase.v1.NewsDrawn.
 * Use `create(NewsDrawnSchema)` to create a new message.
 */
export declare const NewsDrawnSchema: GenMessage<NewsDrawn>;
/**
 * The card that was just drawn cannot be carried out.
 *
 * @generated from message rapsheet.games.chase.v1.NewsLapsed
 */
export type NewsLapsed = Message<"rapsheet.games.chase.v1.NewsLapsed"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * @generated from field: rapsheet.games.chase.v1.Card card = 2;
     */
    card?: Card | undefined;
};
/**
 * Describes the message rapsheet.games.chase.v1.NewsLapsed.
 * Use `create(NewsLapsedSchema)` to create a new message.
 */
export declare const NewsLapsedSchema: GenMessage<NewsLapsed>;
/**
 * The discards became the news pile.
 *
 * @generated from message rapsheet.games.chase.v1.NewsRefilled
 */
export type NewsRefilled = Message<"rapsheet.games.chase.v1.NewsRefilled"> & {
    /**
     * @generated from field: uint32 cards = 1;
     */
    cards: number;
};
/**
 * Describes the message rapsheet.games.chase.v1.NewsRefilled.
 * Use `create(NewsRefilledSchema)` to create a new message.
 */
export declare const NewsRefilledSchema: GenMessage<NewsRefilled>;
/**
 * @generated from message rapsheet.games.chase.v1.BarrierPlaced
 */
export type BarrierPlaced = Message<"rapsheet.games.chase.v1.BarrierPlaced"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * @generated from field: string space = 2;
     */
    space: string;
};
/**
 * Describes the message rapsheet.games.chase.v1.BarrierPlaced.
 * Use `create(BarrierPlacedSchema)` to create a new message.
 */
export declare const BarrierPlacedSchema: GenMessage<BarrierPlaced>;
/**
 * @generated from message rapsheet.games.chase.v1.BarrierRemoved
 */
export type BarrierRemoved = Message<"rapsheet.games.chase.v1.BarrierRemoved"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * @generated from field: string space = 2;
     */
    space: string;
};
/**
 * Describes the message rapsheet.games.chase.v1.BarrierRemoved.
 * Use `create(BarrierRemovedSchema)` to create a new message.
 */
export declare const BarrierRemovedSchema: GenMessage<BarrierRemoved>;
/**
 * @generated from message rapsheet.games.chase.v1.BarrierDeclined
 */
export type BarrierDeclined = Message<"rapsheet.games.chase.v1.BarrierDeclined"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
};
/**
 * Describes the message rapsheet.games.chase.v1.BarrierDeclined.
 * Use `create(BarrierDeclinedSchema)` to create a new message.
 */
export declare const BarrierDeclinedSchema: GenMessage<BarrierDeclined>;
/**
 * The car is on Ede's scene, and must announce an arrest.
 *
 * @generated from message rapsheet.games.chase.v1.EdeCornered
 */
export type EdeCornered = Message<"rapsheet.games.chase.v1.EdeCornered"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * @generated from field: string scene = 2;
     */
    scene: string;
};
/**
 * Describes the message rapsheet.games.chase.v1.EdeCornered.
 * Use `create(EdeCorneredSchema)` to create a new message.
 */
export declare const EdeCorneredSchema: GenMessage<EdeCornered>;
/**
 * @generated from message rapsheet.games.chase.v1.ArrestAnnounced
 */
export type ArrestAnnounced = Message<"rapsheet.games.chase.v1.ArrestAnnounced"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * Each after the first spent a reinforcement.
     *
     * @generated from field: repeated uint32 routes = 2;
     */
    routes: number[];
};
/**
 * Describes the message rapsheet.games.chase.v1.ArrestAnnounced.
 * Use `create(ArrestAnnouncedSchema)` to create a new message.
 */
export declare const ArrestAnnouncedSchema: GenMessage<ArrestAnnounced>;
/**
 * Ede is in the pub, and the announced arrest is off.
 *
 * @generated from message rapsheet.games.chase.v1.PubPlayed
 */
export type PubPlayed = Message<"rapsheet.games.chase.v1.PubPlayed"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
};
/**
 * Describes the message rapsheet.games.chase.v1.PubPlayed.
 * Use `create(PubPlayedSchema)` to create a new message.
 */
export declare const PubPlayedSchema: GenMessage<PubPlayed>;
/**
 * Says nothing of whether the seat holds a pub card.
 *
 * @generated from message rapsheet.games.chase.v1.PubDeclined
 */
export type PubDeclined = Message<"rapsheet.games.chase.v1.PubDeclined"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
};
/**
 * Describes the message rapsheet.games.chase.v1.PubDeclined.
 * Use `create(PubDeclinedSchema)` to create a new message.
 */
export declare const PubDeclinedSchema: GenMessage<PubDeclined>;
/**
 * If Ede is not caught, the car drives away by this roll.
 *
 * @generated from message rapsheet.games.chase.v1.ArrestRolled
 */
export type ArrestRolled = Message<"rapsheet.games.chase.v1.ArrestRolled"> & {
    /**
     * @generated from field: uint32 seat = 1;
     */
    seat: number;
    /**
     * One die: the route that Ede took.
     *
     * @generated from field: repeated uint32 rolled = 2;
     */
    rolled: number[];
    /**
     * The routes that were announced.
     *
     * @generated from field: repeated uint32 routes = 3;
     */
    routes: number[];
    /**
     * @generated from field: bool caught = 4;
     */
    caught: boolean;
};
/**
 * Describes the message rapsheet.games.chase.v1.ArrestRolled.
 * Use `create(ArrestRolledSchema)` to create a new message.
 */
export declare const ArrestRolledSchema: GenMessage<ArrestRolled>;
/**
 * From the pub.
 *
 * @generated from message rapsheet.games.chase.v1.EdeReturned
 */
export type EdeReturned = Message<"rapsheet.games.chase.v1.EdeReturned"> & {
    /**
     * @generated from field: string scene = 1;
     */
    scene: string;
};
/**
 * Describes the message rapsheet.games.chase.v1.EdeReturned.
 * Use `create(EdeReturnedSchema)` to create a new message.
 */
export declare const EdeReturnedSchema: GenMessage<EdeReturned>;
/**
 * The last round is over, and nobody wins.
 *
 * @generated from message rapsheet.games.chase.v1.EdeEscaped
 */
export type EdeEscaped = Message<"rapsheet.games.chase.v1.EdeEscaped"> & {
    /**
     * @generated from field: uint32 rounds = 1;
     */
    rounds: number;
};
/**
 * Describes the message rapsheet.games.chase.v1.EdeEscaped.
 * Use `create(EdeEscapedSchema)` to create a new message.
 */
export declare const EdeEscapedSchema: GenMessage<EdeEscaped>;
/**
 * @generated from enum rapsheet.games.chase.v1.SpaceKind
 */
export declare enum SpaceKind {
    /**
     * @generated from enum value: SPACE_KIND_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * @generated from enum value: SPACE_KIND_PLAIN = 1;
     */
    PLAIN = 1,
    /**
     * @generated from enum value: SPACE_KIND_SCENE = 2;
     */
    SCENE = 2,
    /**
     * Blue. Turns up a building card.
     *
     * @generated from enum value: SPACE_KIND_HEADQUARTERS = 3;
     */
    HEADQUARTERS = 3,
    /**
     * Brown. The informer Paule turns up a van card.
     *
     * @generated from enum value: SPACE_KIND_PAULE = 4;
     */
    PAULE = 4,
    /**
     * @generated from enum value: SPACE_KIND_START = 5;
     */
    START = 5,
    /**
     * @generated from enum value: SPACE_KIND_NEWS = 6;
     */
    NEWS = 6,
    /**
     * @generated from enum value: SPACE_KIND_ROADWORKS = 7;
     */
    ROADWORKS = 7
}
/**
 * Describes the enum rapsheet.games.chase.v1.SpaceKind.
 */
export declare const SpaceKindSchema: GenEnum<SpaceKind>;
/**
 * @generated from enum rapsheet.games.chase.v1.Building
 */
export declare enum Building {
    /**
     * @generated from enum value: BUILDING_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * @generated from enum value: BUILDING_BANK = 1;
     */
    BANK = 1,
    /**
     * @generated from enum value: BUILDING_FACTORY = 2;
     */
    FACTORY = 2,
    /**
     * @generated from enum value: BUILDING_MUSEUM = 3;
     */
    MUSEUM = 3,
    /**
     * @generated from enum value: BUILDING_CHURCH = 4;
     */
    CHURCH = 4,
    /**
     * @generated from enum value: BUILDING_VILLA = 5;
     */
    VILLA = 5
}
/**
 * Describes the enum rapsheet.games.chase.v1.Building.
 */
export declare const BuildingSchema: GenEnum<Building>;
/**
 * Of a van, and of the five scenes that it points to.
 *
 * @generated from enum rapsheet.games.chase.v1.Colour
 */
export declare enum Colour {
    /**
     * @generated from enum value: COLOUR_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * @generated from enum value: COLOUR_RED = 1;
     */
    RED = 1,
    /**
     * @generated from enum value: COLOUR_BLUE = 2;
     */
    BLUE = 2,
    /**
     * @generated from enum value: COLOUR_GREEN = 3;
     */
    GREEN = 3,
    /**
     * @generated from enum value: COLOUR_YELLOW = 4;
     */
    YELLOW = 4,
    /**
     * @generated from enum value: COLOUR_WHITE = 5;
     */
    WHITE = 5
}
/**
 * Describes the enum rapsheet.games.chase.v1.Colour.
 */
export declare const ColourSchema: GenEnum<Colour>;
/**
 * North is up, towards a smaller y.
 *
 * @generated from enum rapsheet.games.chase.v1.Side
 */
export declare enum Side {
    /**
     * @generated from enum value: SIDE_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * @generated from enum value: SIDE_NORTH = 1;
     */
    NORTH = 1,
    /**
     * @generated from enum value: SIDE_EAST = 2;
     */
    EAST = 2,
    /**
     * @generated from enum value: SIDE_SOUTH = 3;
     */
    SOUTH = 3,
    /**
     * @generated from enum value: SIDE_WEST = 4;
     */
    WEST = 4
}
/**
 * Describes the enum rapsheet.games.chase.v1.Side.
 */
export declare const SideSchema: GenEnum<Side>;
/**
 * @generated from enum rapsheet.games.chase.v1.CardKind
 */
export declare enum CardKind {
    /**
     * @generated from enum value: CARD_KIND_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * These are carried out at once.
     *
     * @generated from enum value: CARD_KIND_BUILDING_CHANGE = 1;
     */
    BUILDING_CHANGE = 1,
    /**
     * @generated from enum value: CARD_KIND_VAN_CHANGE = 2;
     */
    VAN_CHANGE = 2,
    /**
     * @generated from enum value: CARD_KIND_DRIVING_ORDER = 3;
     */
    DRIVING_ORDER = 3,
    /**
     * The driving order whose target is the player's own start.
     *
     * @generated from enum value: CARD_KIND_BACK_TO_START = 4;
     */
    BACK_TO_START = 4,
    /**
     * @generated from enum value: CARD_KIND_PLACE_BARRIER = 5;
     */
    PLACE_BARRIER = 5,
    /**
     * @generated from enum value: CARD_KIND_MOVE_BARRIER = 6;
     */
    MOVE_BARRIER = 6,
    /**
     * @generated from enum value: CARD_KIND_REMOVE_BARRIER = 7;
     */
    REMOVE_BARRIER = 7,
    /**
     * These are kept, in secret.
     *
     * @generated from enum value: CARD_KIND_FINGERPRINT = 8;
     */
    FINGERPRINT = 8,
    /**
     * @generated from enum value: CARD_KIND_BLUE_LIGHT = 9;
     */
    BLUE_LIGHT = 9,
    /**
     * @generated from enum value: CARD_KIND_REINFORCEMENT = 10;
     */
    REINFORCEMENT = 10,
    /**
     * @generated from enum value: CARD_KIND_PUB = 11;
     */
    PUB = 11
}
/**
 * Describes the enum rapsheet.games.chase.v1.CardKind.
 */
export declare const CardKindSchema: GenEnum<CardKind>;
/**
 * What a seat is being asked, and so which moves may answer.
 *
 * @generated from enum rapsheet.games.chase.v1.Decision
 */
export declare enum Decision {
    /**
     * @generated from enum value: DECISION_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * Drive or Stay.
     *
     * @generated from enum value: DECISION_DRIVE = 1;
     */
    DRIVE = 1,
    /**
     * Drive without a card, or Stay: after a failed arrest, or from the scene that Ede has left.
     *
     * @generated from enum value: DECISION_DRIVE_AWAY = 2;
     */
    DRIVE_AWAY = 2,
    /**
     * BackOut or Stay.
     *
     * @generated from enum value: DECISION_BACK_OUT = 3;
     */
    BACK_OUT = 3,
    /**
     * PlaceBarrier or DeclineBarrier.
     *
     * @generated from enum value: DECISION_MAY_PLACE_BARRIER = 4;
     */
    MAY_PLACE_BARRIER = 4,
    /**
     * PlaceBarrier.
     *
     * @generated from enum value: DECISION_PLACE_BARRIER = 5;
     */
    PLACE_BARRIER = 5,
    /**
     * RemoveBarrier; DECISION_PLACE_BARRIER follows.
     *
     * @generated from enum value: DECISION_MOVE_BARRIER = 6;
     */
    MOVE_BARRIER = 6,
    /**
     * RemoveBarrier.
     *
     * @generated from enum value: DECISION_REMOVE_BARRIER = 7;
     */
    REMOVE_BARRIER = 7,
    /**
     * AnnounceArrest.
     *
     * @generated from enum value: DECISION_ANNOUNCE_ARREST = 8;
     */
    ANNOUNCE_ARREST = 8,
    /**
     * PlayPub or DeclinePub, out of turn.
     *
     * @generated from enum value: DECISION_PUB = 9;
     */
    PUB = 9
}
/**
 * Describes the enum rapsheet.games.chase.v1.Decision.
 */
export declare const DecisionSchema: GenEnum<Decision>;
/**
 * @generated from enum rapsheet.games.chase.v1.Purpose
 */
export declare enum Purpose {
    /**
     * @generated from enum value: PURPOSE_UNSPECIFIED = 0;
     */
    UNSPECIFIED = 0,
    /**
     * To see who begins (C4).
     *
     * @generated from enum value: PURPOSE_OPENING = 1;
     */
    OPENING = 1,
    /**
     * @generated from enum value: PURPOSE_MOVE = 2;
     */
    MOVE = 2,
    /**
     * To leave the scene while Ede is in the pub (C24).
     *
     * @generated from enum value: PURPOSE_DRIVE_AWAY = 3;
     */
    DRIVE_AWAY = 3
}
/**
 * Describes the enum rapsheet.games.chase.v1.Purpose.
 */
export declare const PurposeSchema: GenEnum<Purpose>;
